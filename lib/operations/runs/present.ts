import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { linkTo } from "@/lib/config";
import { type Attempt, attemptSchema, outcomeSchema } from "@/lib/engine/trace";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { pagesOf } from "@/lib/links";
import type { Run } from "@/lib/runs/run";
import { RUN_STATUSES } from "@/lib/runs/status";
import { responseBudget } from "../budget";

export const writeMode = z.enum(["execute", "preview"]);

const shownAttempt = attemptSchema.extend({
  outputOmitted: z
    .boolean()
    .describe("The output was left out for its size. get_workflow_execution with stepNumber returns it."),
  truncated: z.boolean().describe("The output, input or logs were left out."),
});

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
  outputOmitted: z.boolean(),
  stepsTruncated: z.boolean(),
  steps: z.array(shownAttempt),
});

const bytesOf = (value: unknown) => (value === undefined ? 0 : Buffer.byteLength(JSON.stringify(value)));

/** An attempt's own fields, apart from its data. */
const ATTEMPT_OVERHEAD = 260;

/** Keeps attempts in order while they fit. Where room is short, later outputs go before earlier ones do. */
function fitAttempts(attempts: Attempt[], bytes: number, attemptBytes: number) {
  let room = bytes;
  const kept: Attempt[] = [];
  for (const attempt of attempts.slice(0, LIMITS.traceAttempts)) {
    const needs =
      ATTEMPT_OVERHEAD +
      attempt.name.length +
      attempt.iterPath.length +
      bytesOf(attempt.error) +
      bytesOf(attempt.routing);
    if (needs > room) break;
    room -= needs;
    kept.push(attempt);
  }
  return kept.map((attempt) => {
    let own = Math.min(room, attemptBytes);
    const fits = (size: number) => size <= own && ((own -= size), (room -= size), true);
    const outputOmitted = !fits(attempt.outputBytes);
    const detailsOmitted = !fits(bytesOf(attempt.input) + bytesOf(attempt.logs));
    const shown = { ...attempt, outputOmitted, truncated: outputOmitted || detailsOmitted };
    if (outputOmitted) shown.output = null;
    if (detailsOmitted) shown.input = shown.logs = undefined;
    return shown;
  });
}

/** A run as the API shows it: within the trace limits and the caller's budget, with all that is left out flagged. */
export function presentRun(caller: Caller, run: Run, stepNumber?: number): z.infer<typeof runResult> {
  const { trace } = run;
  const budget = responseBudget(caller);
  const fit = (value: Json) => budget === Infinity || bytesOf(value) <= budget / 4;
  const [output, response] = [trace?.output ?? null, trace?.webhookResponse ?? null];
  const [outputFits, responseFits] = [fit(output), fit(response)];
  const head = {
    status: run.status,
    executionId: run.id,
    workflowId: run.workflowId,
    revision: run.revision,
    writeMode: run.mode,
    runUrl: linkTo(pagesOf(run.workspaceId).run(run.id)),
    startingPoint: trace?.startingPoint ?? null,
    durationMs: run.durationMs,
    credits: run.credits,
    output: outputFits ? output : null,
    webhookResponse: responseFits || !response ? response : { status: response.status, body: null },
    outputOmitted: !outputFits || !responseFits,
    failure: run.failure,
    warnings: trace?.warnings ?? [],
    totalStepsExecuted: trace?.totalStepsExecuted ?? 0,
    simulatedSteps: trace?.simulatedSteps ?? [],
    unreachedSteps: trace?.unreachedSteps ?? [],
  };
  const room = budget === Infinity ? budget : budget - bytesOf(head);
  const attempts = (trace?.steps ?? []).filter(
    (attempt) => stepNumber === undefined || attempt.stepNumber === stepNumber,
  );
  const steps =
    stepNumber === undefined
      ? fitAttempts(attempts, Math.min(room, LIMITS.traceBytes), LIMITS.traceAttemptBytes)
      : fitAttempts(attempts, room, room);
  return { ...head, stepsTruncated: steps.length < attempts.length, steps };
}
