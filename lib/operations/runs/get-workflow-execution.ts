import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { actorSchema } from "@/lib/activity/entry";
import { notFound, Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { resumesAt } from "@/lib/runs/long-waits";
import { findRun, type Run } from "@/lib/runs/run";
import { RUN_KINDS, RUN_STATUSES } from "@/lib/runs/status";
import { bytesOf, pieceOf, pieceSchema, responseBudget } from "../budget";
import { defineQuery } from "../define";
import { inputsOf, partsOf, presentHead, presentRun, resumesAtField, RUN_PARTS, runResult } from "./present";

const ofRun = z.enum([...RUN_PARTS, "inputs"]);
const ofAttempt = z.enum(["output", "input", "logs", "error", "routing"]);

function findPart(caller: Caller, run: Run, part: string, attemptIndex?: number, stepNumber?: number) {
  const parts = { ...partsOf(caller, run), inputs: inputsOf(run) };
  const isOfRun = attemptIndex === undefined && stepNumber === undefined;
  const [runPart, attemptPart] = [ofRun.safeParse(part).data, ofAttempt.safeParse(part).data];
  if (isOfRun && runPart) return parts[runPart];
  if (isOfRun || !attemptPart) {
    const hint = `A run has ${ofRun.options.join(", ")}. With attemptIndex or stepNumber, an attempt has ${ofAttempt.options.join(", ")}.`;
    throw new Refusal("INVALID_INPUT", `part: ${isOfRun ? "A run" : "An attempt"} has no ${part}.`, hint);
  }
  const attempt =
    attemptIndex === undefined
      ? parts.attempts.findLast((made) => made.stepNumber === stepNumber && !made.workflowId)
      : parts.attempts[attemptIndex];
  if (!attempt) throw notFound("attempt", attemptIndex ?? `at step ${stepNumber}`, "get_workflow_execution");
  return attempt[attemptPart];
}

export const getWorkflowExecution = defineQuery({
  name: "get_workflow_execution",
  toolset: "runs",
  title: "Read a run",
  description:
    "Returns a run's status, output and trace (executionId from run_workflow_test, test_step or list_workflow_executions). " +
    "Pass stepNumber to get that step's attempts in full where the trace marks them outputOmitted or truncated, and fromAttempt for " +
    "the attempts past stepsTruncated. Anything that is still too large comes in pieces: pass part, then each nextOffset as offset.",
  permission: "read",
  input: {
    executionId: fields.executionId,
    workflowId: fields.workflowId.optional(),
    stepNumber: z.int().min(1).optional().describe("Only this step's attempts, with their whole input and output."),
    fromAttempt: z.int().min(0).optional().describe("The nextAttempt of the page before."),
    part: z
      .enum([...new Set([...ofRun.options, ...ofAttempt.options])])
      .optional()
      .describe("Returns this as piece: of the run, of the attempt at attemptIndex, or of stepNumber's last attempt."),
    attemptIndex: z.int().min(0).optional().describe("An attempt's index, for part (default: output)."),
    offset: z.int().min(0).optional().describe("The nextOffset of the piece before."),
  },
  output: runResult.extend({
    status: z.enum(RUN_STATUSES),
    kind: z.enum(RUN_KINDS),
    workflowName: z.string(),
    startedAt: z.string(),
    startedBy: actorSchema,
    resumesAt: resumesAtField,
    retryOf: z.string().nullable().describe("The failed run that this one went on from."),
    piece: pieceSchema.optional(),
  }),
  async handle({ tx, caller }, input) {
    const { stepNumber, fromAttempt, attemptIndex, offset } = input;
    const run = await findRun(tx, caller, input);
    const { status, kind, workflowName, retryOf } = run;
    const about = {
      status,
      kind,
      workflowName,
      startedAt: run.createdAt.toISOString(),
      startedBy: run.actor,
      retryOf,
      resumesAt: resumesAt(run)?.toISOString() ?? null,
    };
    const part = input.part ?? (attemptIndex === undefined && offset === undefined ? undefined : "output");
    if (!part) return { ...presentRun(caller, run, { stepNumber, fromAttempt, reserved: bytesOf(about) }), ...about };

    const value = findPart(caller, run, part, attemptIndex, stepNumber);
    const head = { ...presentHead(caller, run), ...about };
    return { ...head, piece: pieceOf(value, offset ?? 0, responseBudget(caller) - bytesOf(head)) };
  },
});
