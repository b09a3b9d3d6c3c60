import { setTimeout } from "node:timers/promises";
import { LIMITS } from "@/lib/limits";
import { endsTheRun, Parked, StepFailure, type FailureCode } from "../failure";
import { placeholderFor } from "../templates/scope";
import type { Attempt, StepError } from "../trace";
import { runStep, succeed } from "./attempt";
import type { Context } from "./context";
import { keep, type Result } from "./frame";
import { noteDoubt } from "./observe";
import { closeRecord } from "./record";
import { routeOn } from "./routing";

const DEFAULT_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;

const MAY_PASS_NEXT_TIME: ReadonlySet<FailureCode> = new Set([
  "CONNECTION_FAILED",
  "HTTP_ERROR",
  "SERVICE_ERROR",
  "CODE_ERROR",
  "STEP_TIMEOUT",
]);

const MAY_COME_OF_A_PLACEHOLDER: ReadonlySet<FailureCode> = new Set([
  "TEMPLATE_ERROR",
  "INVALID_PARAMS",
  "INVALID_INPUT",
  "CODE_ERROR",
  "SERVICE_ERROR",
]);

export const errorOf = ({ code, message, details: { hint } }: StepFailure): StepError =>
  hint === undefined ? { code, message } : { code, message, hint };

/** What later steps read of a step that failed under onError "continue". */
export const ignoredOutput = ({ code, message }: StepError) => ({ error: { code, message } });

/** How long to wait before the next try. Undefined where there is to be none. */
function backoffMs(context: Context, { code, details }: StepFailure): number | undefined {
  const { attempt, step, run } = context;
  if (!step.retry || attempt >= step.retry.attempts || !MAY_PASS_NEXT_TIME.has(code)) return undefined;
  if (run.unknownOutcomes > context.unknownOutcomesBefore) return undefined;
  const asked = details.retryAfterMs ?? 0;
  if (asked > LIMITS.maxStepSeconds * 1000) return undefined;
  const own = (step.retry.backoffMs ?? DEFAULT_BACKOFF_MS) * 2 ** (attempt - 1);
  return Math.max(asked, Math.min(own, LONGEST_BACKOFF_MS));
}

/** A preview cannot tell whether a real value would have failed too, so the step's output is unknown in its turn. */
function passOver(context: Context, record: Attempt, { message }: StepFailure): Result {
  const { step, frame } = context;
  context.warn("STEP_UNVERIFIED", `The step could not run on a placeholder, so it is not checked: ${message}`);
  noteDoubt(context, "could not run on a placeholder");
  frame.invocation.markSimulated(step);
  context.previewed = false;
  return succeed(context, record, placeholderFor(step.step_number));
}

function locate(context: Context, error: StepFailure): StepFailure {
  const { itemIndex, progress, step } = context;
  const inItem = itemIndex !== undefined && itemIndex === progress?.outputs.length;
  const message = inItem ? `Item ${itemIndex}: ${error.message}` : error.message;
  return new StepFailure(error.code, message, {
    ...error.details,
    stepNumber: error.details.stepNumber ?? step.step_number,
  });
}

/** Decides what a failed attempt leads to: another try, the next step, or the end of the steps around it. */
export async function recover(context: Context, record: Attempt, error: unknown): Promise<Result> {
  const { frame, planned, step, run, progress } = context;
  context.stopClock();
  if (error instanceof StepFailure && context.scope.unverified && !frame.signal.aborted) {
    const isOwn = error.details.stepNumber === undefined;
    if (isOwn && MAY_COME_OF_A_PLACEHOLDER.has(error.code)) return passOver(context, record, error);
  }
  frame.unfinished = context;
  if (context.scope.unverified) record.unverified = true;
  if (progress) {
    // The items that are done may have been sent, so they stay on record.
    record.output = [...progress.outputs];
    record.outputBytes = progress.bytes;
    run.noteData(progress.bytes);
  }
  if (context.previewed) frame.invocation.markSimulated(step);
  if (!(error instanceof StepFailure) || error === frame.signal.reason) {
    closeRecord(context, record, error instanceof Parked ? error.status : "cancelled");
    throw error;
  }

  const failure = locate(context, error);
  if (failure.code === "OUTCOME_UNKNOWN") run.unknownOutcomes++;
  record.error = errorOf(failure);
  context.log(failure.details.stepNumber === step.step_number ? error.details.logs : undefined);
  closeRecord(context, record, "failed");
  frame.signal.throwIfAborted();

  const wait = backoffMs(context, failure);
  if (wait !== undefined) {
    if (failure.details.replayed) run.skip(wait);
    else await setTimeout(wait, undefined, { signal: frame.signal }).catch(() => frame.signal.throwIfAborted());
    return runStep(frame, planned, context.attempt + 1);
  }
  if (step.onError !== "continue" || endsTheRun(failure)) throw failure;

  const { code, message } = failure;
  frame.invocation.warn(
    step,
    "STEP_ERROR_IGNORED",
    code,
    () => `The step failed with ${code}, and the run went on: ${message}`,
  );
  const output = ignoredOutput(failure);
  const next = routeOn(context, record, output);
  return keep(frame, step, {
    output,
    value: output,
    bytes: message.length,
    unverified: context.scope.unverified,
    next,
  });
}
