"use client";

import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { count } from "@/app/_ui/format";
import { Section } from "@/app/_ui/page";
import { useAct, useRefusalToast } from "@/app/_ui/use-act";
import type { ResultOf } from "@/lib/operations/catalogue";
import type { RunStatus } from "@/lib/runs/status";
import { HeldWrite } from "./held-write";

function about(total: number, status: RunStatus) {
  if (total === 0)
    return status === "succeeded"
      ? "Nothing: this run reached no step that writes."
      : "Nothing, up to where the run stopped.";
  const held = `The preview held back ${count(total, "write")}`;
  return status === "succeeded" ? `${held}, which a real run would send.` : `${held} before the run stopped.`;
}

interface Props {
  run: { executionId: string; status: RunStatus };
  writes: ResultOf<"explore_run">["writes"];
  /** The title of each kind of step, by its key. */
  titles?: Record<string, string>;
}

/** All that a preview held back, wherever in the run it was. Key it by the run. */
export function HeldWrites({ run: { executionId, status }, writes, titles }: Props) {
  const [{ attempts, next }, setShown] = useState(writes);
  const more = useAct("explore_run", {
    refresh: false,
    onDone: ({ writes: page }) => setShown({ ...page, attempts: [...attempts, ...page.attempts] }),
  });
  useRefusalToast(more.error);
  return (
    <Section title="What would be written" description={about(writes.total, status)}>
      {attempts.map((attempt) => (
        <HeldWrite key={attempt.index} executionId={executionId} attempt={attempt} kind={titles?.[attempt.key]} />
      ))}
      {next !== null && (
        <Button busy={more.pending} onClick={() => more.run({ executionId, fromWrite: next })}>
          Show more writes
        </Button>
      )}
    </Section>
  );
}
