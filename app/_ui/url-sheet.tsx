"use client";

import { useRouter } from "next/navigation";
import { createContext, startTransition, use, useOptimistic } from "react";
import { Sheet, type SheetProps } from "./dialog";
import { mayLeave } from "./unsaved";

const Closing = createContext(() => {});

export const useCloseSheet = () => use(Closing);

/** A sheet that the URL holds open. */
export function UrlSheet({ closeHref, ...sheet }: SheetProps & { closeHref: string }) {
  const router = useRouter();
  const [open, setOpen] = useOptimistic(true);
  const close = () =>
    startTransition(() => {
      setOpen(false);
      router.replace(closeHref, { scroll: false });
    });
  return (
    <Closing value={close}>
      <Sheet {...sheet} open={open} onOpenChange={() => mayLeave() && close()} />
    </Closing>
  );
}
