import type { ReactNode } from "react";
import { Card } from "@/app/_ui/page";
import type { ShownAttempt } from "@/lib/operations/runs/fit-attempts";
import { AttemptRow } from "./attempt-row";

interface Props {
  executionId: string;
  attempts: ShownAttempt[];
  kindOf?(key: string): string;
  actionsOf?(attempt: ShownAttempt): ReactNode;
}

/** It opens a lone attempt, and the last that failed: a loop fails with the step inside it. */
export function Timeline({ executionId, attempts, kindOf, actionsOf }: Props) {
  const from = attempts[0]?.startedMs ?? 0;
  const ms = Math.max(0.001, ...attempts.map(({ startedMs, durationMs }) => startedMs + durationMs - from));
  const opened = attempts.length === 1 ? attempts[0] : attempts.findLast(({ status }) => status === "failed");
  return (
    <Card className="@container overflow-hidden">
      <ol className="divide-y">
        {attempts.map((attempt) => (
          <AttemptRow
            key={`${executionId} ${attempt.index} ${attempt === opened}`}
            executionId={executionId}
            attempt={attempt}
            kind={kindOf?.(attempt.key)}
            span={{ from, ms }}
            startsOpen={attempt === opened}
          >
            {actionsOf?.(attempt)}
          </AttemptRow>
        ))}
      </ol>
    </Card>
  );
}
