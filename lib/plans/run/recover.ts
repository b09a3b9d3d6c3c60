import { and, eq, exists, gt, inArray, isNull, lt, or, sql } from "drizzle-orm";
import { systemDb, type Transaction } from "@/db/client";
import { planExecutions, planResults } from "@/db/schema/plans";
import { runs } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import { PLAN_TOOL } from "@/lib/cases/admission";
import type { CaseResult } from "@/lib/cases/types/kind";
import { wakeQueue } from "@/lib/jobs/queue";
import { LEASE_SECONDS } from "@/lib/runs/lease";
import { cancelRuns } from "@/lib/runs/stop";
import { resultsOf } from "../executions";
import type { Key } from "../rows";
import { endIfDone, endResult, lockExecution } from "./end";
import { queueLanes } from "./lane";

const EXECUTIONS_PER_SWEEP = 20;

const WORKER_LOST: CaseResult = {
  outcome: "errored",
  cause: "WORKER_LOST",
  message: "The worker that ran this case stopped. It is not run again by itself, because what it had sent stays sent.",
  steps: [],
};

const leaseRanOut = lt(planResults.leaseUntil, sql`now()`);

async function recover(tx: Transaction, key: Key) {
  const execution = await lockExecution(tx, key);
  if (!execution) return;
  const lost = await tx
    .select()
    .from(planResults)
    .where(and(resultsOf(key, "running"), leaseRanOut));
  // A run outlives its worker, but one whose case is aborted must send no more.
  const caseIds = lost.flatMap(({ caseId, workflowId }) => (workflowId ? caseId : []));
  const orphaned = or(lt(runs.leaseUntil, sql`now() + interval '2 seconds'`), gt(runs.recoveries, 0));
  if (caseIds.length > 0)
    await cancelRuns(tx, key.workspaceId, and(eq(runs.tool, PLAN_TOOL), inArray(runs.caseId, caseIds), orphaned));
  for (const result of lost) await endResult(tx, execution, result, WORKER_LOST);
  const free = execution.settings.parallelNodes - (await tx.$count(planResults, resultsOf(key, "running")));
  await queueLanes(tx, key, Math.min(free, await tx.$count(planResults, resultsOf(key, "queued"))));
  await endIfDone(tx, key);
}

/** Aborts the cases whose worker has died, and gives lanes to the executions that have lost theirs. */
export async function recoverExecutions() {
  const db = systemDb();
  const { workspaceId, id, endedAt, touchedAt } = planExecutions;
  const lost = db
    .select({ id: planResults.id })
    .from(planResults)
    .where(and(eq(planResults.workspaceId, workspaceId), eq(planResults.executionId, id), leaseRanOut));
  const due = await db
    .select({ workspaceId, id })
    .from(planExecutions)
    .where(and(isNull(endedAt), or(lt(touchedAt, new Date(Date.now() - LEASE_SECONDS * 1000)), exists(lost))))
    .orderBy(touchedAt)
    .limit(EXECUTIONS_PER_SWEEP);
  for (const key of due) await inWorkspace(key.workspaceId, (tx) => recover(tx, key));
  if (due.length > 0) wakeQueue();
}
