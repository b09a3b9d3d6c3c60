import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { linkTo } from "@/lib/config";
import { outcomeSchema, type Warning } from "@/lib/engine/trace";
import { LIMITS } from "@/lib/limits";
import { pagesOf } from "@/lib/links";
import { restsOnSynthetic } from "@/lib/runs/evidence";
import { asSeenBy, hidesData } from "@/lib/runs/hidden-data";
import type { Run } from "@/lib/runs/run";
import { RUN_STATUSES, type RunKind, timeTaken } from "@/lib/runs/status";
import { bytesOf, responseBudget } from "../budget";
import { fitAttempts, leastBytes, show, shownAttempt, type ShownAttempt } from "./fit-attempts";
import { Room } from "./room";

export const writeMode = z.enum(["execute", "preview"]);

export const waitWithoutStopping = z
  .int()
  .min(0)
  .max(LIMITS.runSeconds)
  .default(45)
  .describe("How long to wait for the run's end. The run goes on after that.");

export const resumesAtField = z
  .string()
  .nullable()
  .describe("When a queued run is due, where that lies ahead, as during a long wait.");

export const RUN_PARTS = [
  "output",
  "webhookResponse",
  "failure",
  "warnings",
  "simulatedSteps",
  "unreachedSteps",
] as const;

export const dataHidden = z
  .boolean()
  .describe("The run read a Data Store, and this connection's Data Store level is none, so it is shown no step data.");

export const runResult = z.object({
  status: z.enum([...RUN_STATUSES, "accepted"]),
  executionId: z.string(),
  workflowId: z.string(),
  revision: z.number(),
  writeMode,
  runUrl: z.string(),
  durationMs: z.number().nullable(),
  credits: z.number(),
  ...outcomeSchema.shape,
  startingPoint: outcomeSchema.shape.startingPoint.nullable(),
  dataHidden,
  outputOmitted: z.boolean().describe("The output or the webhook response's body was left out for its size."),
  omitted: z.array(z.enum(RUN_PARTS)).describe("Left out or shortened. get_workflow_execution with part returns each."),
  stepsTruncated: z.boolean(),
  nextAttempt: z
    .number()
    .nullable()
    .describe("Pass to get_workflow_execution as fromAttempt for the attempts that follow."),
  steps: z.array(shownAttempt),
});

export const SYNTHETIC_INPUT: Warning = {
  stepNumber: null,
  code: "SYNTHETIC_INPUT",
  message: "Some input was invented, so the result is unverified and no later test takes it as history.",
};

const TIME_ALLOWED: Record<RunKind, string> = {
  workflow_test: `A test has ${LIMITS.runSeconds} seconds, or the waitSeconds of run_workflow_test.`,
  step_test: `A test of one step has ${LIMITS.stepTestSeconds} seconds.`,
  case_test: `A case has ${LIMITS.runSeconds} seconds.`,
  live: `A live run has ${LIMITS.runSeconds} seconds between waits.`,
};

const timeUp = ({ kind }: Run): Warning => ({
  stepNumber: null,
  code: "TIME_UP",
  message: `The run reached its time limit. ${TIME_ALLOWED[kind]}`,
});

export const runUrlOf = (run: Run) => linkTo(pagesOf(run.workspaceId).run(run.id));

/** Everything that a run holds and the caller may see, whatever its size. */
export function partsOf(caller: Caller, run: Run) {
  const { trace, failure } = asSeenBy(caller, run);
  const warnings = run.status === "timeout" ? [timeUp(run), ...(trace?.warnings ?? [])] : (trace?.warnings ?? []);
  return {
    output: trace?.output ?? null,
    webhookResponse: trace?.webhookResponse ?? null,
    failure,
    warnings: restsOnSynthetic(run.start) ? [SYNTHETIC_INPUT, ...warnings] : warnings,
    simulatedSteps: trace?.simulatedSteps ?? [],
    unreachedSteps: trace?.unreachedSteps ?? [],
    attempts: trace?.steps ?? [],
  };
}

export const inputsOf = ({ start }: Run) =>
  start.partial?.seeds.map(({ stepNumber, source = "mock", executionId }) => ({ stepNumber, source, executionId })) ??
  [];

const headOf = (caller: Caller, run: Run) => ({
  status: run.status,
  executionId: run.id,
  workflowId: run.workflowId,
  revision: run.revision,
  writeMode: run.mode,
  runUrl: runUrlOf(run),
  startingPoint: run.trace?.startingPoint ?? null,
  durationMs: timeTaken(run),
  credits: run.credits,
  totalStepsExecuted: run.trace?.totalStepsExecuted ?? 0,
  dataHidden: hidesData(caller, run),
});

/** A run with all its data left out, to make room for one piece of it. */
export const presentHead = (caller: Caller, run: Run): z.infer<typeof runResult> => ({
  ...headOf(caller, run),
  ...{ failure: null, warnings: [], simulatedSteps: [], unreachedSteps: [], output: null, webhookResponse: null },
  outputOmitted: true,
  omitted: [...RUN_PARTS],
  stepsTruncated: true,
  nextAttempt: 0,
  steps: [],
});

/** The names of the fields that are fitted, and their flags. */
const FRAME_BYTES = 400;

interface View {
  stepNumber?: number;
  fromAttempt?: number;
  /** Bytes that the operation adds to the result. */
  reserved?: number;
}

/** A run as the API shows it: within the trace limits and the caller's budget, with all that is left out flagged. */
export function presentRun(caller: Caller, run: Run, view: View = {}): z.infer<typeof runResult> {
  const { stepNumber, fromAttempt = 0, reserved = 0 } = view;
  const parts = partsOf(caller, run);
  const head = headOf(caller, run);
  const wanted: ShownAttempt[] = [];
  for (let index = fromAttempt; index < parts.attempts.length && wanted.length <= LIMITS.traceAttempts; index++) {
    const attempt = parts.attempts[index];
    if (attempt && (stepNumber === undefined || attempt.stepNumber === stepNumber)) wanted.push(show(attempt, index));
  }

  // The first attempt always has its place, so that paging through them moves on.
  const first = leastBytes(wanted[0]);
  const room = new Room<(typeof RUN_PARTS)[number]>(
    responseBudget(caller) - reserved - FRAME_BYTES - bytesOf(head) - first,
  );
  const response = parts.webhookResponse;
  const body = {
    failure: room.error("failure", parts.failure, 1 / 4),
    warnings: room.list("warnings", parts.warnings, 1 / 4),
    simulatedSteps: room.list("simulatedSteps", parts.simulatedSteps, 1 / 4),
    unreachedSteps: room.list("unreachedSteps", parts.unreachedSteps, 1 / 4),
    output: room.value("output", parts.output, 1 / 4),
    webhookResponse: response && { status: response.status, body: room.value("webhookResponse", response.body, 1 / 3) },
  };
  const [left, page] = [room.left + first, wanted.slice(0, LIMITS.traceAttempts)];
  const steps =
    stepNumber === undefined
      ? fitAttempts(page, Math.min(left, LIMITS.traceBytes), LIMITS.traceAttemptBytes)
      : fitAttempts(page, left, left);
  const nextAttempt = wanted[steps.length]?.index ?? null;
  const { omitted } = room;
  const outputOmitted = omitted.includes("output") || omitted.includes("webhookResponse");
  return { ...head, ...body, outputOmitted, omitted, stepsTruncated: nextAttempt !== null, nextAttempt, steps };
}
