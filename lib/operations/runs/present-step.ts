import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { linkTo } from "@/lib/config";
import { anyJson } from "@/lib/engine/definition";
import { INPUT_SOURCES } from "@/lib/engine/host";
import { routingSchema, type StepError, stepErrorSchema, warningSchema } from "@/lib/engine/trace";
import { pagesOf } from "@/lib/links";
import { hidesData } from "@/lib/runs/hidden-data";
import type { Run } from "@/lib/runs/run";
import { isInFlight, timeTaken } from "@/lib/runs/status";
import type { TriggerResult } from "@/lib/runs/test-trigger";
import type { Workflow } from "@/lib/workflows/find";
import { bytesOf, clip, responseBudget } from "../budget";
import { dataHidden, inputsOf, partsOf, runUrlOf, SYNTHETIC_INPUT, writeMode } from "./present";
import { Room } from "./room";

export const stepResult = z.object({
  status: z
    .enum(["accepted", "succeeded", "failed", "timeout", "waiting_approval"])
    .describe("After accepted or timeout the step goes on: call again with executionId."),
  executionId: z.string().nullable().describe("Null for a trigger, which starts no run."),
  workflowId: z.string(),
  revision: z.number(),
  stepNumber: z.number(),
  writeMode,
  canvasUrl: z.string(),
  runUrl: z.string().nullable(),
  durationMs: z.number().nullable(),
  credits: z.number(),
  output: anyJson.describe("What later steps read as {{ N.path }}."),
  routing: routingSchema.optional(),
  logs: z.array(z.string()).optional(),
  error: stepErrorSchema.nullable(),
  errorSummary: z.string().nullable(),
  warnings: z.array(warningSchema),
  inputs: z.array(
    z.object({
      stepNumber: z.number(),
      source: z.enum(INPUT_SOURCES),
      executionId: z.string().optional().describe("The run that history came from."),
    }),
  ),
  simulatedSteps: z.array(z.number()).describe("Steps that were previewed, pinned or supplied, and so prove nothing."),
  sampleEvents: z.array(anyJson).optional().describe("With fetchSample: the newest events, newest first."),
  savedAsTestingData: z.boolean().optional(),
  dataHidden,
  truncated: z.boolean().describe("Something was left out for its size."),
  omitted: z.array(z.string()).describe("What was. get_workflow_execution with part returns each."),
});
type StepResult = z.infer<typeof stepResult>;

const SUMMARY_BYTES = 300;
const FRAME_BYTES = 300;

const canvasUrl = (workspaceId: string, workflowId: string, stepNumber: number) =>
  linkTo(`${pagesOf(workspaceId).workflow(workflowId)}#step-${stepNumber}`);

function fit(caller: Caller, whole: Omit<StepResult, "errorSummary" | "truncated" | "omitted">): StepResult {
  const { output, error, warnings, inputs, simulatedSteps, routing, logs, sampleEvents, ...head } = whole;
  const summary = error && `Step ${head.stepNumber} failed with ${error.code}: ${error.message.split("\n", 1)[0]}`;
  const errorSummary = summary && clip(summary, SUMMARY_BYTES);
  const room = new Room(responseBudget(caller) - FRAME_BYTES - bytesOf(head) - bytesOf(errorSummary));
  const body = {
    error: room.error("error", error, 1 / 2),
    warnings: room.list("warnings", warnings, 1 / 4),
    inputs: room.list("inputs", inputs, 1 / 4),
    simulatedSteps: room.list("simulatedSteps", simulatedSteps, 1 / 4),
    routing: routing && room.value("routing", routing, 1 / 2) ? routing : undefined,
    output: room.value("output", output, 1),
    logs: logs && room.list("logs", logs, 1),
    sampleEvents: sampleEvents && room.list("sampleEvents", sampleEvents, 1),
  };
  return { ...head, ...body, errorSummary, truncated: room.omitted.length > 0, omitted: room.omitted };
}

const STOPPED: Partial<Record<Run["status"], StepError>> = {
  cancelled: { code: "CANCELLED", message: "The test was cancelled before the step ended." },
  timeout: { code: "STEP_TIMEOUT", message: "The test ran out of time before the step ended." },
};

function statusOf({ status }: Run, waitSeconds: number): StepResult["status"] {
  if (isInFlight(status)) return waitSeconds === 0 ? "accepted" : "timeout";
  return status === "succeeded" || status === "waiting_approval" ? status : "failed";
}

export function presentStep(caller: Caller, run: Run, waitSeconds: number) {
  const { attempts, failure, warnings, simulatedSteps } = partsOf(caller, run);
  const stepNumber = run.start.partial?.stepNumber ?? 0;
  const last = attempts.findLast((attempt) => attempt.stepNumber === stepNumber && !attempt.workflowId);
  // A step with onError "continue" lets its run succeed, but a test of that step has failed.
  const error = failure
    ? { code: failure.code, message: failure.message, hint: failure.hint }
    : (STOPPED[run.status] ?? last?.error ?? null);
  const pinned = {
    stepNumber,
    code: "OUTPUT_PINNED",
    message: "The step did not run: its output is pinned to its testingData.",
  };
  return fit(caller, {
    status: error && run.status === "succeeded" ? "failed" : statusOf(run, waitSeconds),
    executionId: run.id,
    workflowId: run.workflowId,
    revision: run.revision,
    stepNumber,
    writeMode: run.mode,
    canvasUrl: canvasUrl(run.workspaceId, run.workflowId, stepNumber),
    runUrl: runUrlOf(run),
    durationMs: timeTaken(run),
    credits: run.credits,
    output: last?.output ?? null,
    routing: last?.routing,
    logs: last?.logs,
    error,
    warnings: last?.pinned ? [pinned, ...warnings] : warnings,
    inputs: inputsOf(run),
    simulatedSteps,
    dataHidden: hidesData(caller, run),
  });
}

export function presentTrigger(
  caller: Caller,
  workflow: Workflow,
  asked: Pick<StepResult, "stepNumber" | "writeMode">,
  { output, source, executionId, error, warnings, sampleEvents, savedRevision }: TriggerResult,
) {
  const { stepNumber } = asked;
  return fit(caller, {
    ...asked,
    status: error ? "failed" : "succeeded",
    executionId: null,
    workflowId: workflow.id,
    revision: savedRevision ?? workflow.revision,
    canvasUrl: canvasUrl(workflow.workspaceId, workflow.id, stepNumber),
    runUrl: null,
    durationMs: null,
    credits: 0,
    output,
    error: error ?? null,
    warnings: source === "synthetic" ? [SYNTHETIC_INPUT, ...warnings] : warnings,
    inputs: source ? [{ stepNumber, source, executionId }] : [],
    simulatedSteps: source ? [stepNumber] : [],
    sampleEvents,
    savedAsTestingData: sampleEvents && savedRevision !== undefined,
    dataHidden: false,
  });
}
