import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { StepFailure } from "../failure";
import type { Soon } from "../kind";
import type { PlannedStep } from "../plan";
import { measure } from "../size";
import { placeholderFor } from "../templates/scope";
import type { Attempt } from "../trace";
import { triggerInput, triggerOutput } from "../trigger";
import { Context } from "./context";
import { keep, type Frame, type Result } from "./frame";
import { runForEach } from "./loops";
import { noteDoubt } from "./observe";
import { closeRecord, openRecord } from "./record";
import { recover } from "./recover";
import { routeOn } from "./routing";
import { runLimit } from "./run";

function fireTrigger({ frame, run, scope }: Context): Json {
  const { plan, event, caller } = frame.invocation;
  const output = triggerOutput(plan, event, run.now);
  scope.unverified = caller?.unverified ?? false;
  const fault = plan.checkInput?.(triggerInput(plan, output));
  if (fault === undefined) return output;
  const hint = "Send input that fits the workflow's inputSchema, or change the schema.";
  throw new StepFailure("INVALID_INPUT", `The input does not fit the workflow's schema: ${fault}.`, { hint });
}

function produce(context: Context, record: Attempt): Soon<Json> {
  const { planned, run, step } = context;
  if (run.attempts.length > LIMITS.attemptsPerRun) {
    const hint = "Use forEach or data/list in place of a repeater: each is one attempt, however many items it has.";
    throw runLimit(`The run has passed the limit of ${LIMITS.attemptsPerRun} step attempts.`, hint);
  }
  run.checkData();
  if (planned.kind.effect === "trigger") return fireTrigger(context);
  if (step.outputPinned && run.start.usePins) {
    record.pinned = true;
    return step.testingData ?? null;
  }
  if (!planned.forEach) return context.runKind();
  const items = planned.forEach(context.scope);
  if (context.scope.unverified) noteDoubt(context, "went through a list that rests on a placeholder");
  return runForEach(context, items);
}

/** What later steps read in place of a previewed step's output. */
function standIn({ step, progress }: Context): Json {
  if (step.testingData !== undefined) return step.testingData;
  return (
    progress?.outputs.map((_, index) => placeholderFor(`${step.step_number}[${index}]`)) ??
    placeholderFor(step.step_number)
  );
}

export function succeed(context: Context, record: Attempt, output: Json): Result {
  const { frame, step, progress, previewed } = context;
  const bytes = output === progress?.outputs ? progress.bytes : measure(output, "The step's output");
  context.run.countData(bytes);
  const unverified = context.scope.unverified || context.passesOnPlaceholder;
  const result = keep(frame, step, {
    output,
    value: previewed ? standIn(context) : output,
    bytes,
    unverified: previewed ? step.testingData === undefined : unverified,
    next: routeOn(context, record, output),
  });

  record.output = output;
  record.outputBytes = bytes;
  if (previewed) record.previewed = true;
  if (unverified) record.unverified = true;
  if (previewed || record.pinned) frame.invocation.markSimulated(step);
  closeRecord(context, record, "succeeded");
  return result;
}

/** Runs a step, with its retries. Throws what ends the steps around it. */
export function runStep(frame: Frame, planned: PlannedStep, attempt = 1): Soon<Result> {
  const context = new Context(frame, planned, attempt);
  const record = openRecord(frame, planned.step, attempt);
  try {
    const output = produce(context, record);
    if (!(output instanceof Promise)) return succeed(context, record, output);
    return output
      .then((value) => succeed(context, record, value))
      .catch((error: unknown) => recover(context, record, error));
  } catch (error) {
    return recover(context, record, error);
  }
}
