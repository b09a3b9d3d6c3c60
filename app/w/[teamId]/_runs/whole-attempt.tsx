"use client";

import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { RefusalNotice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-act";
import { useWorkspace } from "@/app/_ui/workspace";
import { formatBytes } from "@/lib/limits";
import type { ShownAttempt } from "@/lib/operations/runs/fit-attempts";
import { readAttempt } from "./actions";

export interface AttemptProps {
  executionId: string;
  attempt: ShownAttempt;
}

/** Shows an attempt through `children`, and offers to fetch what the trace left out of it. */
export function WholeAttempt({
  executionId,
  attempt,
  children,
}: AttemptProps & { children(whole: ShownAttempt): ReactNode }) {
  const { teamId } = useWorkspace();
  const [fetched, setFetched] = useState<Partial<ShownAttempt>>();
  const { run, pending, error } = useAction(readAttempt, { refresh: false, onDone: setFetched });
  if (fetched) return children({ ...attempt, ...fetched, outputOmitted: false });
  return (
    <>
      {children(attempt)}
      {attempt.truncated && (
        <div className="flex flex-wrap items-center gap-3 text-muted">
          <Button size="sm" busy={pending} onClick={() => run({ teamId, executionId, attemptIndex: attempt.index })}>
            {!pending && <Download />}
            Load all of it
          </Button>
          {attempt.outputOmitted
            ? `Its output, about ${formatBytes(attempt.outputBytes)}, was left out for its size.`
            : "Some of it was left out for its size."}
        </div>
      )}
      <RefusalNotice error={error} />
    </>
  );
}
