"use client";

import { useState } from "react";
import { useAct, useAction } from "@/app/_ui/use-act";
import { useWorkspace } from "@/app/_ui/workspace";
import type { ResultOf } from "@/lib/operations/catalogue";
import type { RunStatus } from "@/lib/runs/status";
import { readRun } from "../../../_runs/actions";
import type { RunResult } from "../../../_runs/findings";
import { useRunStream } from "../../../_runs/use-run-stream";

export interface Outcome {
  run: RunResult;
  explored: ResultOf<"explore_run">;
}

/** Follows one test at a time: its steps while it runs, then all of it. */
export function useTest(onOutcome?: (outcome: Outcome) => void) {
  const { teamId } = useWorkspace();
  const [executionId, follow] = useState<string>();
  const [latest, setLatest] = useState<Outcome>();
  const outcome = latest?.run.executionId === executionId ? latest : undefined;
  const read = useAction(readRun, {
    refresh: false,
    onDone(result) {
      setLatest(result);
      onOutcome?.(result);
    },
  });
  const { steps, error } = useRunStream(executionId, (status: RunStatus) => {
    if (executionId && status !== outcome?.run.status) read.run({ teamId, executionId });
  });
  const cancelling = useAct("cancel_workflow_execution", { refresh: false });
  return {
    executionId,
    follow,
    steps,
    outcome,
    running: executionId !== undefined && !outcome && !read.error,
    error: outcome ? null : (error ?? read.error ?? cancelling.error),
    cancel: () => executionId && cancelling.run({ executionId }),
  };
}

export type Test = ReturnType<typeof useTest>;
