import { and, eq, isNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { planExecutions, planResults } from "@/db/schema/plans";
import type { Caller } from "@/lib/access/seat";
import { requireNotes } from "@/lib/browser/notes";
import { kindOf } from "@/lib/cases/types/all";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { requireCredit } from "@/lib/runs/usage";
import type { Execution, PlanResult } from "../executions";
import { suitesOn, type TestPlan } from "../plans";
import { inChunks, requireBelow, takeIds, targetOf } from "../rows";
import { type Settings, starterOf } from "../settings";
import { casesAmong, suiteTree } from "../suites";
import { placeFor } from "../targets";
import { requireMayRun } from "./admit";
import { queueLanes, spreadLanes } from "./lane";

export const EXECUTION_STARTED = "test_plans.executed";

export type Item = Pick<PlanResult, "caseId" | "suiteId" | "suiteName" | "target">;

type Origin = Pick<Execution, "trigger"> & Partial<Pick<Execution, "rerunOf" | "commit" | "branch">>;

async function requireRoom(tx: Transaction, workspaceId: string, planId: number | null) {
  const active = await tx
    .select({ id: planExecutions.id, planId: planExecutions.planId })
    .from(planExecutions)
    .where(and(eq(planExecutions.workspaceId, workspaceId), isNull(planExecutions.endedAt)));
  const twin = planId === null ? undefined : active.find((execution) => execution.planId === planId);
  if (!twin && active.length < LIMITS.activeExecutions) return;
  throw new Refusal(
    "MCP_CONCURRENCY_LIMIT",
    twin
      ? `This plan is already running, as execution ${twin.id}.`
      : `This workspace has reached the limit of ${LIMITS.activeExecutions} active executions.`,
    "Nothing more was started. Wait with get_test_plan_execution_status, or call stop_test_plan_execution.",
    5,
  );
}

/** Under `lockPlans`. Every result is stored now, so that the counts add up from the first moment. Wake the queue after. */
export async function startExecution(
  tx: Transaction,
  caller: Caller,
  head: Origin & Pick<Execution, "planId" | "name" | "settings">,
  wanted: Item[],
) {
  const workspaceId = caller.workspace.id;
  const cases = await casesAmong(tx, caller, new Set(wanted.map(({ caseId }) => caseId)));
  const items = wanted.flatMap((item) => {
    const found = cases.get(item.caseId);
    return found ? [{ ...item, found }] : [];
  });
  if (items.length === 0)
    throw new Refusal("INVALID_INPUT", `“${head.name}” has no test case to run.`, "Add cases with update_test_suite.");
  const executes = items.some(({ found }) => found.writeMode === "execute");
  requireMayRun(caller, executes ? "execute" : "preview");
  await requireNotes(tx, workspaceId, head.settings);
  await requireRoom(tx, workspaceId, head.planId);
  if (executes) await requireCredit(caller, tx);

  const starter = starterOf(caller);
  const id = await takeIds(tx, workspaceId, "executions");
  await tx.insert(planExecutions).values({ ...head, workspaceId, id, starter, connectionId: starter.connectionId });
  const first = await takeIds(tx, workspaceId, "results", items.length);
  const rows = items.map(({ found: { name, type, version, workflowId, revision }, ...item }, index) => ({
    ...{ ...item, workspaceId, id: first + index, executionId: id },
    ...{ name, type, caseVersion: version, workflowId, revision, status: "queued" as const },
  }));
  await inChunks(rows, (chunk) => tx.insert(planResults).values(chunk));
  // Only browsers need more than one worker's processors.
  const queue = rows.some(({ type }) => kindOf(type).target) ? spreadLanes : queueLanes;
  await queue(tx, { workspaceId, id }, Math.min(head.settings.parallelNodes, rows.length));
  return { ...head, id, totalCount: rows.length };
}
export type Started = Awaited<ReturnType<typeof startExecution>>;

/** A case runs once on each target, however many of the target's suites hold it. */
export async function startPlan(
  tx: Transaction,
  caller: Caller,
  plan: TestPlan,
  origin: Origin,
  settings: Settings = plan.settings,
) {
  const tree = await suiteTree(tx, plan.workspaceId, plan.versionId);
  const items = new Map<string, Item>();
  for (const device of plan.devices) {
    for (const { id: suiteId, name: suiteName, type, caseIds } of suitesOn(tree, device.suiteIds)) {
      const target = placeFor(type, device);
      for (const caseId of caseIds) {
        const key = `${caseId} ${target.browser}`;
        if (items.has(key)) continue;
        requireBelow(items.size, LIMITS.resultsPerExecution, "results in one execution", "Split the plan in two.");
        items.set(key, { caseId, suiteId, suiteName, target });
      }
    }
  }
  return startExecution(tx, caller, { ...origin, planId: plan.id, name: plan.name, settings }, [...items.values()]);
}

export function startedEntry(started: Started) {
  const { planId, name, trigger, totalCount } = started;
  const what = `the test ${planId !== null ? "plan" : totalCount > 1 ? "cases of" : "case"} “${name}”`;
  return {
    summary:
      trigger === "rerun" ? `ran ${what} again` : `ran ${what}${trigger === "schedule" ? " on its schedule" : ""}`,
    target: targetOf("plan_execution", started),
    after: { planId, totalCount },
  };
}
