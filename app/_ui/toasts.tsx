"use client";

import { toast, Toaster } from "sonner";
import { buttonClass } from "./button";

/** For a toast that the person must not miss. */
export const UNTIL_DISMISSED = { duration: Infinity, action: { label: "Dismiss", onClick: () => undefined } };

export const warnUntilDismissed = (text: string) => toast.warning(text, UNTIL_DISMISSED);

export function Toasts() {
  const classNames = {
    toast: "overlay flex w-full items-center gap-2.5 px-4 py-3 font-sans text-sm",
    description: "text-muted!",
    actionButton: buttonClass({ size: "sm" }),
  };
  return <Toaster toastOptions={{ unstyled: true, classNames }} />;
}
