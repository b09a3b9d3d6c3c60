// The safeguards that each attempt at a case must pass. Each of these takes an execution whose row is locked.
import { and, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testCases } from "@/db/schema/cases";
import { planResults } from "@/db/schema/plans";
import { workflows } from "@/db/schema/workflows";
import { takeTurn } from "@/db/workspace";
import { may, settingsLink } from "@/lib/access/permissions";
import { requireUnpaused } from "@/lib/access/safeguards";
import type { Caller } from "@/lib/access/seat";
import { casesSeenBy, type TestCase, workflowOfCase } from "@/lib/cases/find";
import { kindOf } from "@/lib/cases/types/all";
import type { WriteMode } from "@/lib/engine/host";
import { Refusal } from "@/lib/errors";
import { newLeaseEnd } from "@/lib/runs/heartbeat";
import { runsInFlight, spendCredit } from "@/lib/runs/usage";
import type { Execution, PlanResult } from "../executions";
import { isRow } from "../rows";

/** One attempt at one result, which this process now holds. */
export interface Turn {
  execution: Execution;
  result: PlanResult;
  testCase: TestCase;
  caller: Caller;
}

export function requireMayRun(caller: Caller | undefined, mode: WriteMode): asserts caller is Caller {
  if (!caller || !may(caller, "test"))
    throw new Refusal(
      "PERMISSION_DENIED",
      "Whoever started this execution may no longer run tests here.",
      "Start another.",
    );
  try {
    requireUnpaused(caller, mode);
  } catch (error) {
    if (!(error instanceof Refusal) || caller.workspace.stopped) throw error;
    const hint = `Only a workflow's preview cases and a form's cases run while they are off. An admin can turn them on at ${settingsLink(caller)}`;
    throw new Refusal(error.code, error.message, hint);
  }
}

/** A running result holds a slot, except that a workflow's case leaves the claim to its run. */
export async function hasSlot(tx: Transaction, { workspace, connection }: Caller) {
  if (!connection) return true;
  await takeTurn(tx, `slots ${workspace.id}`);
  return (await runsInFlight(tx)) < workspace.maxConcurrentRuns;
}

/**
 * Starts the result's next attempt, or rejects with a Refusal. Undefined where the case is no longer what was asked
 * for, so that an edit cannot ride on someone else's execution.
 */
export async function admitAttempt(
  tx: Transaction,
  caller: Caller,
  execution: Execution,
  queued: PlanResult,
): Promise<Turn | undefined> {
  const [found] = await tx
    .select({ testCase: testCases })
    .from(testCases)
    .leftJoin(workflows, workflowOfCase)
    .where(and(casesSeenBy(caller), eq(testCases.id, queued.caseId), eq(testCases.version, queued.caseVersion)));
  if (!found) return undefined;
  const { testCase } = found;
  requireMayRun(caller, testCase.writeMode);
  if (kindOf(testCase.type).costsCredit) await spendCredit(tx, caller);
  const started = {
    status: "running",
    attempts: queued.attempts + 1,
    startedAt: queued.startedAt ?? new Date(),
  } as const;
  await tx
    .update(planResults)
    .set({ ...started, leaseUntil: newLeaseEnd })
    .where(isRow(planResults, queued));
  return { execution, result: { ...queued, ...started }, testCase, caller };
}
