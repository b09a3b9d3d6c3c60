// How results and executions end. Each of these takes an execution whose row is locked, or locks it.
import { and, eq, inArray, isNull, notExists, type SQL } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { caseResults } from "@/db/schema/case-results";
import { planExecutions, planResults } from "@/db/schema/plans";
import type { CaseResult } from "@/lib/cases/types/kind";
import { recordResults } from "@/lib/insights/record";
import { CASES_SOURCE } from "@/lib/insights/result-row";
import { type Execution, type PlanResult, resultsOf } from "../executions";
import { isRow, type Key } from "../rows";
import type { ResultStatus } from "../status";
import { named } from "../targets";

/** Whatever changes an execution's results takes this lock first. Undefined once it has ended. */
export async function lockExecution(tx: Transaction, key: Key): Promise<Execution | undefined> {
  const [execution] = await tx
    .update(planExecutions)
    .set({ touchedAt: new Date() })
    .where(and(isRow(planExecutions, key), isNull(planExecutions.endedAt)))
    .returning();
  return execution;
}

/** Holds for as long as nobody has ended the attempt, or started another. */
export const isAttempt = (result: PlanResult) =>
  and(isRow(planResults, result), eq(planResults.status, "running"), eq(planResults.attempts, result.attempts));

/** A pass on one target must not become the last result of a case that has just failed on another. */
async function hidesFailure(tx: Transaction, execution: Execution, { status, target, caseId }: PlanResult) {
  if (status !== "passed" || target.platform === "Server") return false;
  const worse = and(eq(planResults.caseId, caseId), inArray(planResults.status, ["failed", "aborted"]));
  return (await tx.$count(planResults, and(resultsOf(execution), worse))) > 0;
}

/** Once for each result, after any retries: as its case's last result, and for the trends. */
async function recordVerdict(tx: Transaction, execution: Execution, result: PlanResult, ended: CaseResult) {
  const { workspaceId, starter, commit, branch } = execution;
  const { caseId, caseVersion, workflowId, durationMs, readStore, target } = result;
  const { outcome, cause, message, mismatches, mismatchCount, reach, run, form } = ended;
  const verdict = {
    ...{
      caseId,
      caseVersion,
      workflowId,
      outcome,
      cause,
      message,
      durationMs,
      readStore,
      revision: (run ?? form)?.revision,
    },
    ...{ called: result.called ?? undefined, ranAt: result.startedAt ?? new Date() },
  };
  // A case that is run by itself is being written or mended. A form has no draft, so its results all count.
  const workInProgress = run ? !run.live : !form && execution.planId === null;
  const { userId, connectionId, actor } = starter;
  if (!(await hidesFailure(tx, execution, result)))
    await tx.insert(caseResults).values({
      ...{ ...verdict, workspaceId, id: result.recordId as string, workInProgress },
      ...{ userId, connectionId, actor, mismatches, mismatchCount, reach },
    });
  await recordResults(tx, { workspaceId, actor }, [
    {
      ...{
        ...verdict,
        source: CASES_SOURCE,
        suite: run?.workflowName ?? form?.name ?? result.suiteName ?? "",
        name: result.name,
      },
      ...{ commit, branch, runId: run?.id, planExecutionId: execution.id, flaky: result.attempts > 1 },
      browser: target.platform === "Server" ? "" : named(target).title,
      workInProgress: workInProgress || undefined,
    },
  ]);
}

/** Undefined where the attempt has been ended already. One that a stop cut short says nothing of its case. */
export async function endResult(tx: Transaction, execution: Execution, held: PlanResult, ended: CaseResult) {
  const { outcome, steps, run, called, mismatches, mismatchCount = 0 } = ended;
  const cutShort = execution.stopped && outcome !== "passed" && outcome !== "failed";
  const status: ResultStatus =
    outcome === "passed" || outcome === "failed" ? outcome : cutShort ? "stopped" : "aborted";
  const [result] = await tx
    .update(planResults)
    .set({
      ...{ status, steps, mismatches, mismatchCount, leaseUntil: null, readStore: run?.readStore },
      ...(cutShort ? { cause: STOPPED, message: execution.message } : { cause: ended.cause, message: ended.message }),
      durationMs: Date.now() - Number(held.startedAt),
      recordId: cutShort ? null : (run?.id ?? uuid()),
      runId: run?.id,
      called: called?.size ? [...called].map((pair) => pair.join("@")) : null,
    })
    .where(isAttempt(held))
    .returning();
  if (result && !cutShort) await recordVerdict(tx, execution, result, ended);
  return result;
}

const STOPPED = "STOPPED";

export async function endIfDone(tx: Transaction, execution: Key) {
  const unfinished = tx
    .select({ id: planResults.id })
    .from(planResults)
    .where(and(resultsOf(execution), inArray(planResults.status, ["queued", "running"])));
  await tx
    .update(planExecutions)
    .set({ endedAt: new Date() })
    .where(and(isRow(planExecutions, execution), notExists(unfinished)));
}

/** Starts no further case. */
export async function closeQueued(
  tx: Transaction,
  execution: Key,
  ending: Pick<PlanResult, "status" | "cause" | "message">,
) {
  await tx.update(planResults).set(ending).where(resultsOf(execution, "queued"));
  await endIfDone(tx, execution);
}

/** The cases under way learn of it before any further effect, and within a second. Gives how many were active. */
export async function stopExecutions(tx: Transaction, workspaceId: string, which: SQL | undefined, message: string) {
  const { endedAt, stopped } = planExecutions;
  const marked = await tx
    .update(planExecutions)
    .set({ stopped: true, message })
    .where(and(eq(planExecutions.workspaceId, workspaceId), isNull(endedAt), eq(stopped, false), which))
    .returning();
  for (const execution of marked) await closeQueued(tx, execution, { status: "stopped", cause: STOPPED, message });
  return marked.length;
}
