import type { ReactNode } from "react";
import { ButtonLink } from "@/app/_ui/button";
import { count } from "@/app/_ui/format";
import { Hint } from "@/app/_ui/hint";
import { Notice } from "@/app/_ui/notice";
import type { StepError } from "@/lib/engine/trace";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { wordsFor } from "./failure-words";
import type { NameOf } from "./step-name";

export type RunResult = ResultOf<"get_workflow_execution">;

/** The step's own hint knows the particulars, so it takes the place of the general advice. */
export function FailureNotice({ title, error: { code, message, hint } }: { title: ReactNode; error: StepError }) {
  const [what, advice] = wordsFor(code);
  return (
    <Notice tone="bad" title={title}>
      <p>{what}</p>
      <p className="rounded-md bg-surface/60 px-2 py-1 font-mono text-xs/5 whitespace-pre-wrap">{message}</p>
      <p>
        <span className="font-medium text-ink">What to try: </span>
        <Hint text={hint ?? advice} />
      </p>
    </Notice>
  );
}

interface Props {
  teamId: string;
  run: Pick<RunResult, "status" | "failure" | "warnings">;
  nameOf: NameOf;
}

/** What the reader must know before the trace. */
export function Findings({ teamId, run: { status, failure, warnings: all }, nameOf }: Props) {
  const timeUp = all.find(({ code }) => code === "TIME_UP");
  const warnings = all.filter((warning) => warning !== timeUp);
  return (
    <div className="space-y-2 empty:hidden">
      {status === "waiting_approval" && (
        <Notice
          tone="warn"
          title="This run is waiting for a person"
          action={
            <ButtonLink size="sm" href={pagesOf(teamId).inbox}>
              Open the Inbox
            </ButtonLink>
          }
        />
      )}
      {status === "timeout" && (
        <Notice tone="warn" title={timeUp?.message ?? "The run was stopped when its time was up"}>
          The timeline shows where the time went. Ask for less in the slow step, or split the work over several runs.
        </Notice>
      )}
      {status === "cancelled" && (
        <Notice tone="neutral" title="The run was cancelled">
          What it had already sent stays sent.
        </Notice>
      )}
      {failure && (
        <FailureNotice
          title={failure.stepNumber === null ? "The run stopped" : `Failed at “${nameOf(failure.stepNumber)}”`}
          error={failure}
        />
      )}
      {warnings.length > 0 && (
        <Notice tone="warn" title={count(warnings.length, "warning")}>
          {warnings.map(({ stepNumber, message }, index) => (
            <p key={index}>
              {stepNumber !== null && <span className="font-medium">{nameOf(stepNumber)}: </span>}
              {message}
            </p>
          ))}
        </Notice>
      )}
    </div>
  );
}
