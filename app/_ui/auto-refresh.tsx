"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

/** Keeps the page current while it is on screen. The next refresh waits for the last, so a slow server gets no pile-up. */
export function AutoRefresh({ seconds }: { seconds: number }) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  useEffect(() => {
    if (pending) return;
    const timer = setInterval(() => document.hidden || startTransition(() => router.refresh()), seconds * 1000);
    return () => clearInterval(timer);
  }, [router, seconds, pending]);
  return null;
}
