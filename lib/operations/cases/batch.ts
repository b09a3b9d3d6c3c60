import { and, eq, getTableColumns } from "drizzle-orm";
import { z } from "zod";
import { caseBatches } from "@/db/schema/cases";
import { caseResults } from "@/db/schema/case-results";
import { inWorkspace } from "@/db/workspace";
import type { Transaction } from "@/db/client";
import type { Caller } from "@/lib/access/seat";
import { actorSchema } from "@/lib/activity/entry";
import { type Batch, findBatchWhere } from "@/lib/cases/batches/batch";
import { BATCH_STATUSES, stateOf } from "@/lib/cases/batches/state";
import { calledHidden } from "@/lib/cases/hidden";
import { notFound } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { bytesOf, leading, responseBudget } from "../budget";
import { presentVerdict, verdictShape } from "./present";

export const batchId = fields.id("The executionId that run_test_cases returned.");

export const waitSeconds = z
  .int()
  .min(0)
  .max(LIMITS.runSeconds)
  .describe("How long to wait for the batch to end, or to stop at a Human Review. It goes on afterwards.");

const OUTCOMES = [
  "passed",
  "failed",
  "errored",
  "incomplete",
  "skipped",
  "queued",
  "running",
  "waiting_approval",
] as const;
type Outcome = (typeof OUTCOMES)[number];

const caseResult = z.object({
  caseId: z.number(),
  name: z.string(),
  workflowId: z.string(),
  revision: z.number(),
  outcome: z.enum(OUTCOMES).describe("The last three are not final. skipped: it never started."),
  runId: z.string().nullable().describe("The executionId for get_workflow_execution."),
  reviewId: z.string().nullable().describe("The Human Review that it waits for. A person answers it."),
  durationMs: z.number().nullable(),
  ...verdictShape,
});

export const batchResult = z.object({
  executionId: z.string().describe("The batch, for get_test_batch and cancel_test_batch."),
  status: z.enum(BATCH_STATUSES),
  allPassed: z.boolean(),
  stopReason: z.string().nullable().describe("Why it was cancelled."),
  startedAt: z.string(),
  startedBy: actorSchema,
  counts: z.object({
    total: z.number(),
    ...(Object.fromEntries(OUTCOMES.map((outcome) => [outcome, z.number()])) as Record<Outcome, z.ZodNumber>),
  }),
  results: z.array(caseResult),
  passedOmitted: z.boolean().describe("results leaves out the cases that passed."),
  nextCursor: z.string().nullable().describe("Pass to get_test_batch, with omitPassed as passedOmitted is, for more."),
});

export async function findBatch(tx: Transaction, caller: Caller, executionId: string) {
  const batch = await findBatchWhere(tx, caller, eq(caseBatches.id, executionId));
  if (!batch) throw notFound("batch of test cases", executionId, "get_test_cases");
  return batch;
}

const { id, caseId, outcome, durationMs, cause, message, mismatches, mismatchCount, readStore } =
  getTableColumns(caseResults);
const NOT_JUDGED = {
  runId: null,
  reviewId: null,
  durationMs: null,
  cause: null,
  message: null,
  mismatches: [],
  mismatchCount: 0,
};

/** With `omitPassed` undefined, the cases that passed are left out only where all would not fit. */
export async function presentBatch(caller: Caller, batch: Batch, view: { omitPassed?: boolean; cursor?: string } = {}) {
  const callsHidden = calledHidden(caller, caseResults);
  const { state, rows } = await inWorkspace(batch.workspaceId, async (tx) => ({
    state: await stateOf(tx, batch),
    rows: await tx
      .select({ id, caseId, outcome, durationMs, cause, message, mismatches, mismatchCount, readStore, callsHidden })
      .from(caseResults)
      .where(and(eq(caseResults.workspaceId, batch.workspaceId), eq(caseResults.batchId, batch.id))),
  }));
  const judged = new Map(rows.map((row) => [row.caseId, row]));
  const unfinished = new Map(state.unfinished.map((run) => [run.caseId, run]));
  const all = batch.items.map(({ caseId, name, workflowId, revision }, index): z.infer<typeof caseResult> => {
    const item = { caseId, name, workflowId, revision, ...NOT_JUDGED };
    const [row, run] = [judged.get(caseId), unfinished.get(caseId)];
    if (row)
      return {
        ...item,
        outcome: row.outcome as Outcome,
        runId: row.id,
        durationMs: row.durationMs,
        ...presentVerdict(caller, row),
      };
    if (run)
      return {
        ...item,
        outcome: run.status === "waiting_approval" ? run.status : "running",
        runId: run.runId,
        reviewId: run.reviewId,
      };
    if (index >= state.queuedFrom) return { ...item, outcome: "queued" };
    return {
      ...item,
      outcome: "skipped",
      message: state.stopped ?? "The case was changed or deleted before its turn.",
    };
  });
  all.sort((a, b) => a.caseId - b.caseId);

  const counts = {
    total: all.length,
    ...(Object.fromEntries(OUTCOMES.map((key) => [key, 0])) as Record<Outcome, number>),
  };
  for (const result of all) counts[result.outcome]++;
  const head = {
    executionId: batch.id,
    status: state.status,
    allPassed: counts.passed === counts.total,
    stopReason: state.stopped,
    startedAt: batch.createdAt.toISOString(),
    startedBy: batch.actor,
    counts,
  };
  const room = responseBudget(caller) - bytesOf(head) - 100;
  const rest = all.filter((result) => result.caseId > Number(view.cursor ?? 0));
  const passedOmitted = view.omitPassed ?? leading(rest, room).length < rest.length;
  const wanted = passedOmitted ? rest.filter((result) => result.outcome !== "passed") : rest;
  const results = wanted.slice(0, Math.max(1, leading(wanted, room).length));
  return {
    ...head,
    results,
    passedOmitted,
    nextCursor: results.length < wanted.length ? String(results.at(-1)?.caseId) : null,
  };
}
