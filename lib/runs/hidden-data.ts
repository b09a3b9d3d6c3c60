import { settingsLink } from "@/lib/access/permissions";
import type { Seat } from "@/lib/access/seat";
import type { Attempt, Failure, StepError } from "@/lib/engine/trace";
import { Refusal } from "@/lib/errors";
import { CALLS_HIDDEN } from "./hidden-calls";
import type { Run } from "./run";

export const mayReadStores = ({ connection }: Seat) => connection?.dataStoreData !== "none";

export const hidesData = (seat: Seat, run: Pick<Run, "readStore">) => run.readStore && !mayReadStores(seat);

const WHY = "This run read a Data Store, and this connection's Data Store level is none, so its data is hidden.";

export function requireData(seat: Seat, run: Run) {
  if (hidesData(seat, run))
    throw new Refusal("PERMISSION_DENIED", WHY, `An admin can raise that level at ${settingsLink(seat)}`);
  if (run.trace?.warnings.includes(CALLS_HIDDEN))
    throw new Refusal("PERMISSION_DENIED", CALLS_HIDDEN.message, "Use another run, or ask someone who sees all of it.");
}

const hideError = ({ code }: StepError): StepError => ({ code, message: WHY });

export const hideFailure = (failure: Failure): Failure => ({ stepNumber: failure.stepNumber, ...hideError(failure) });

// It names what stays, so that a field added to attempts later is hidden too.
function hideAttempt(attempt: Attempt): Attempt {
  const { stepNumber, name, key, status, iterPath, workflowId, startedMs, durationMs, pinned, previewed } = attempt;
  const kept = { stepNumber, name, key, status, iterPath, workflowId, startedMs, durationMs, pinned, previewed };
  return {
    ...kept,
    attempt: attempt.attempt,
    mocked: attempt.mocked,
    output: null,
    outputBytes: 0,
    error: attempt.error && hideError(attempt.error),
  };
}

/** The run as this seat may see it. Which steps ran, and the codes of what went wrong, always stay. */
export function asSeenBy<Found extends Run>(seat: Seat, run: Found): Found {
  if (!hidesData(seat, run)) return run;
  const { trace } = run;
  const failure = run.failure && hideFailure(run.failure);
  return {
    ...run,
    failure,
    trace: trace && {
      ...trace,
      failure,
      output: null,
      webhookResponse: null,
      observed: undefined,
      warnings: [
        { stepNumber: null, code: "DATA_HIDDEN", message: WHY },
        ...trace.warnings.map(({ stepNumber, code }) => ({ stepNumber, code, message: "Hidden." })),
      ],
      steps: trace.steps.map(hideAttempt),
    },
  };
}
