"use client";

import { Presentation, Printer } from "lucide-react";
import { useRouter } from "next/navigation";
import { Button, ButtonLink } from "@/app/_ui/button";
import { Confirm } from "@/app/_ui/dialog";
import { count } from "@/app/_ui/format";

/** The whole document, so that dialogs and toasts show too. Where the browser refuses, the slides still fill its window. */
export const fillScreen = () => void document.documentElement.requestFullscreen?.().catch(() => undefined);

export const PresentButton = ({ href }: { href: string }) => (
  <ButtonLink variant="primary" href={href} prefetch={false} onClick={fillScreen}>
    <Presentation />
    Present
  </ButtonLink>
);

export const PrintButton = () => (
  <Button onClick={() => print()}>
    <Printer />
    Print
  </Button>
);

export function DeleteReview({ reviewId, decided, then }: { reviewId: string; decided: number; then: string }) {
  const router = useRouter();
  return (
    <Confirm
      name="delete_quality_review"
      input={{ reviewId }}
      trigger={<Button variant="ghost">Delete</Button>}
      title="Delete this review?"
      description={`Its frozen figures${decided > 0 ? ` and its ${count(decided, "decision")}` : ""} go for good. The test results stay.`}
      confirm="Delete"
      success="Review deleted"
      refresh={false}
      onDone={() => router.replace(then)}
      danger
    />
  );
}
