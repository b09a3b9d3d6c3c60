// Which attempt a lane makes next. Each of these takes an execution whose row is locked.
import type { Transaction } from "@/db/client";
import { planExecutions, planResults } from "@/db/schema/plans";
import { record } from "@/lib/activity/record";
import type { CaseResult } from "@/lib/cases/types/kind";
import { Refusal } from "@/lib/errors";
import { type Execution, type PlanResult, resultsOf } from "../executions";
import { callerNow, isRow, targetOf } from "../rows";
import { admitAttempt, hasSlot, requireMayRun, type Turn } from "./admit";
import { closeQueued, endIfDone, isAttempt } from "./end";

const OUTDATED = {
  status: "not_executed",
  cause: "CASE_CHANGED",
  message: "The case was changed or deleted before its turn, or whoever started the execution cannot see it.",
} as const;

/**
 * Undefined: this lane is done. "wait": the workspace has no free slot. `freed` is the result that this transaction has
 * just ended, whose node and slot pass straight to the next.
 */
export async function claimNext(
  tx: Transaction,
  execution: Execution,
  freed?: PlanResult,
): Promise<Turn | "wait" | undefined> {
  if (!freed && (await tx.$count(planResults, resultsOf(execution, "running"))) >= execution.settings.parallelNodes)
    return undefined;
  const caller = await callerNow(tx, execution.workspaceId, execution.starter);
  try {
    for (;;) {
      const [next] = await tx
        .select()
        .from(planResults)
        .where(resultsOf(execution, "queued"))
        .orderBy(planResults.id)
        .limit(1);
      if (!next) break;
      requireMayRun(caller, "preview");
      if (freed?.type !== next.type && !(await hasSlot(tx, caller))) return "wait";
      if (!execution.startedAt)
        await tx.update(planExecutions).set({ startedAt: new Date() }).where(isRow(planExecutions, execution));
      const turn = await admitAttempt(tx, caller, execution, next);
      if (turn) return turn;
      await tx.update(planResults).set(OUTDATED).where(isRow(planResults, next));
    }
    await endIfDone(tx, execution);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { code: cause, message } = error;
    await tx.update(planExecutions).set({ message }).where(isRow(planExecutions, execution));
    await closeQueued(tx, execution, { status: "not_executed", cause, message });
    const entry = {
      summary: `tried to run the rest of “${execution.name}”`,
      target: targetOf("plan_execution", execution),
    };
    if (caller)
      await record(tx, caller, { ...entry, action: "test_plans.executed", tool: null, error: error.toJSON() });
  }
  return undefined;
}

/** Only a failure is tried again. Where the next attempt may not start, the failure stands. */
export async function retry(tx: Transaction, execution: Execution, { result }: Turn, { outcome }: CaseResult) {
  if (outcome !== "failed" || execution.stopped || result.attempts > execution.settings.retries) return undefined;
  const caller = await callerNow(tx, execution.workspaceId, execution.starter);
  if (!caller || (await tx.$count(planResults, isAttempt(result))) === 0) return undefined;
  return admitAttempt(tx, caller, execution, result).catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}
