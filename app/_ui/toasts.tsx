"use client";

import { Toaster } from "sonner";

export function Toasts() {
  const toast = "overlay flex w-full items-center gap-2.5 px-4 py-3 font-sans text-sm";
  return <Toaster toastOptions={{ unstyled: true, classNames: { toast, description: "text-muted!" } }} />;
}
