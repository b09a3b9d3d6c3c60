"use client";

import { Download } from "lucide-react";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { RefusalNotice } from "@/app/_ui/notice";
import { useAction } from "@/app/_ui/use-act";
import { formatBytes } from "@/lib/limits";
import type { ShownAttempt } from "@/lib/operations/runs/fit-attempts";
import { readAttempt } from "./actions";

/** Shows an attempt through `children`, and offers to fetch what the trace left out of it. */
export function WholeAttempt({
  attempt,
  children,
}: {
  attempt: ShownAttempt;
  children(whole: ShownAttempt): ReactNode;
}) {
  const { teamId, executionId } = useParams<Record<"teamId" | "executionId", string>>();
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
