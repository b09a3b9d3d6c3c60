"use client";

import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useEffect } from "react";
import type { ResultOf } from "@/lib/operations/catalogue";

interface Current {
  teamId: string;
  workflow: ResultOf<"list_workflows">["items"][number];
  may: Record<"edit" | "operate" | "override" | "hide", boolean>;
}

const Context = createContext<Current | null>(null);

export function WorkflowProvider({ children, ...current }: Current & { children: ReactNode }) {
  return <Context value={current}>{children}</Context>;
}

/** The workflow as its header shows it, and what this person may do with it. */
export function useWorkflow() {
  const current = use(Context);
  if (!current) throw new Error("useWorkflow is for the pages of a workflow.");
  return current;
}

/** A layout is not read again between its tabs, so a tab that has read a later workflow brings the header up to it. */
export function KeepHeaderCurrent({ updatedAt }: { updatedAt: string }) {
  const router = useRouter();
  const behind = useWorkflow().workflow.updatedAt < updatedAt;
  useEffect(() => {
    if (behind) router.refresh();
  }, [behind, router]);
  return null;
}
