"use client";

import Link from "next/link";
import { createContext, type ReactNode, use } from "react";
import { withNamedLinks } from "@/lib/links";

const Origin = createContext("");

export const OriginProvider = (props: { value: string; children: ReactNode }) => <Origin {...props} />;

/** A refusal's hint. It gives clients the addresses of our pages, and people see each as a link with its name. */
export function Hint({ text }: { text: string }) {
  return withNamedLinks(text, use(Origin)).map((part, index) =>
    typeof part === "string" ? (
      part
    ) : (
      <Link key={index} href={part.path} prefetch={false} className="link">
        {part.name}
      </Link>
    ),
  );
}
