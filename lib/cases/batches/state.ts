import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, isNull, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { caseBatches } from "@/db/schema/cases";
import { reviews } from "@/db/schema/inbox";
import { runs } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import { POLL_MS, within } from "@/lib/runs/wait";
import { type Batch, isBatch, unfinishedCaseRun } from "./batch";
import { heldBatches } from "./drive";

export const BATCH_STATUSES = ["running", "waiting_approval", "completed", "cancelled"] as const;
export type BatchStatus = (typeof BATCH_STATUSES)[number];

/** The runs of cases that are under way, oldest first, each with the review that it waits for. */
export async function unfinishedRuns(tx: Transaction, workspaceId: string, condition: SQL | undefined) {
  const asked = and(
    eq(reviews.workspaceId, runs.workspaceId),
    eq(reviews.runId, runs.id),
    isNull(reviews.answer),
    eq(runs.status, "waiting_approval"),
  );
  return tx
    .select({ caseId: runs.caseId, batchId: runs.batchId, runId: runs.id, status: runs.status, reviewId: reviews.id })
    .from(runs)
    .leftJoin(reviews, asked)
    .where(and(eq(runs.workspaceId, workspaceId), unfinishedCaseRun, condition))
    .orderBy(runs.id);
}

/** The batch is read before its runs, and results are read after both, so that no case falls between two reads. */
export async function stateOf(tx: Transaction, batch: Batch) {
  const { position, leaseUntil, stopped } = caseBatches;
  const [row = batch] = await tx.select({ position, leaseUntil, stopped }).from(caseBatches).where(isBatch(batch));
  const unfinished = await unfinishedRuns(tx, batch.workspaceId, eq(runs.batchId, batch.id));
  const isOpen = row.leaseUntil !== null && row.position < batch.items.length;
  let status: BatchStatus = row.stopped === null ? "completed" : "cancelled";
  if (isOpen || unfinished.length > 0) status = "running";
  if (unfinished.length > 0 && unfinished.every((run) => run.status === "waiting_approval"))
    status = "waiting_approval";
  return {
    status: status as BatchStatus,
    stopped: row.stopped,
    queuedFrom: isOpen ? row.position : Infinity,
    unfinished,
  };
}

/** Until the batch has ended or waits for a person, or for `seconds`. Another server may be driving it. */
export async function waitForBatch(batch: Batch, seconds: number) {
  const until = Date.now() + seconds * 1000;
  while (Date.now() < until) {
    const own = heldBatches.get(batch.id);
    if (own) await within(own.settled, until - Date.now());
    if ((await inWorkspace(batch.workspaceId, (tx) => stateOf(tx, batch))).status !== "running") return;
    await sleep(POLL_MS);
  }
}
