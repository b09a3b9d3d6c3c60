import { ButtonLink } from "@/app/_ui/button";
import { count } from "@/app/_ui/format";
import { Hint } from "@/app/_ui/hint";
import { Notice } from "@/app/_ui/notice";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import { isInFlight } from "@/lib/runs/status";

interface Props {
  teamId: string;
  run: ResultOf<"get_workflow_execution">;
  nameOf(stepNumber: number): string;
}

/** What the reader must know before the trace. */
export function Findings({ teamId, run: { status, failure, warnings }, nameOf }: Props) {
  return (
    <div className="space-y-2 empty:hidden">
      {isInFlight(status) && (
        <Notice role="status" title="This run is in flight">
          The page updates by itself.
        </Notice>
      )}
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
      {failure && (
        <Notice
          tone="bad"
          title={failure.stepNumber === null ? "The run stopped" : `Failed at “${nameOf(failure.stepNumber)}”`}
        >
          <p className="whitespace-pre-wrap wrap-anywhere">{failure.message}</p>
          {failure.hint && (
            <p>
              <Hint text={failure.hint} />
            </p>
          )}
        </Notice>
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
