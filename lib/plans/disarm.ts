// A scheduled plan runs as whoever armed it, so nobody who may do less can be allowed to steer it.
import { and, eq, isNotNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testPlans } from "@/db/schema/plans";
import { DATA_STORE_LEVELS, reaches } from "@/lib/access/levels";
import { may } from "@/lib/access/permissions";
import type { Caller, Seat } from "@/lib/access/seat";
import { record } from "@/lib/activity/record";
import { mayUseSecrets } from "@/lib/effects/secrets";
import { caseIdsOfForm } from "@/lib/forms/cases";
import { findWorkflow, type Workflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { loadCalled } from "@/lib/workflows/subflows";
import { suitesOfPlan, type TestPlan } from "./plans";
import { callerNow, isRow, lockPlans, targetOf } from "./rows";
import { casesAmong, suiteTree } from "./suites";

/** What was edited. `uses` picks plans by their settings. */
type Edited =
  | { caseId: number }
  | { suiteId: number }
  | { workflow: Workflow }
  | { formId: string }
  | { uses(plan: TestPlan): boolean; what: string };

export const DISARMED = { armedBy: null, nextRunAt: null };

export async function disarm(tx: Transaction, plan: TestPlan, why: string, caller?: Caller) {
  const notice = `The schedule was disarmed: ${why}`;
  await tx
    .update(testPlans)
    .set({ ...DISARMED, notice })
    .where(isRow(testPlans, plan));
  const summary = `disarmed the schedule of the test plan “${plan.name}”: ${why}`;
  if (caller)
    await record(tx, caller, {
      action: "test_plans.disarmed",
      tool: null,
      summary,
      target: targetOf("test_plan", plan),
    });
}

function shortfall(editor: Seat, armer: Seat) {
  const storeLevel = ({ connection }: Seat) => connection?.dataStoreData ?? "write";
  if (!may(editor, "operate")) return "from below Full access";
  if (mayUseSecrets(armer) && !mayUseSecrets(editor)) return "through a connection that may not use secrets";
  return reaches(DATA_STORE_LEVELS, storeLevel(editor), storeLevel(armer))
    ? undefined
    : "through a connection with a lower Data Store level";
}

/** A case runs its own workflow's newest revision, and the drafts of the unpublished ones that it calls. */
async function runsDraftOf(tx: Transaction, armer: Seat, caseIds: number[], { id, liveRevision }: Workflow) {
  const cases = [...(await casesAmong(tx, armer, caseIds)).values()].filter(({ seen }) => seen);
  const roots = new Set(cases.flatMap(({ workflowId }) => workflowId ?? []));
  if (roots.has(id) || liveRevision !== null) return roots.has(id);
  for (const root of roots) {
    const plan = await planOf(newestOf(await findWorkflow(tx, armer, root)), tx);
    if ((await loadCalled(tx, armer, root, plan)).has(id)) return true;
  }
  return false;
}

/** What the edit changed of the plan, in words. Undefined where the plan does not run it. */
async function touched(tx: Transaction, plan: TestPlan, armer: Seat, edited: Edited) {
  if ("uses" in edited) return edited.uses(plan) ? edited.what : undefined;
  const suites = suitesOfPlan(await suiteTree(tx, plan.workspaceId, plan.versionId), plan);
  if ("suiteId" in edited)
    return suites.some(({ id }) => id === edited.suiteId) ? `suite ${edited.suiteId}` : undefined;
  const caseIds = suites.flatMap((suite) => suite.caseIds);
  if ("caseId" in edited) return caseIds.includes(edited.caseId) ? `case ${edited.caseId}` : undefined;
  if ("formId" in edited) {
    const ofForm = new Set(await caseIdsOfForm(tx, armer, edited.formId));
    return caseIds.some((id) => ofForm.has(id)) ? "a form that it tests" : undefined;
  }
  return (await runsDraftOf(tx, armer, caseIds, edited.workflow)) ? "a workflow that it tests" : undefined;
}

/** Call it in the edit's transaction. Gives a sentence for each plan that it disarms. */
export async function disarmPlans(tx: Transaction, editor: Caller, edited: Edited) {
  const workspaceId = editor.workspace.id;
  const isArmed = and(eq(testPlans.workspaceId, workspaceId), isNotNull(testPlans.armedBy));
  if (!editor.connection || (await tx.$count(testPlans, isArmed)) === 0) return [];
  await lockPlans(tx, workspaceId);
  const armed = await tx.select().from(testPlans).where(isArmed).orderBy(testPlans.id);
  const sentences: string[] = [];
  for (const plan of armed) {
    const armer = plan.armedBy && (await callerNow(tx, workspaceId, plan.armedBy));
    // One whose armer has gone could start again if they came back, so it is judged as if they could do everything.
    const seat = armer ?? { ...editor, role: "owner" as const, connection: null };
    const how = shortfall(editor, seat);
    const what = how && (await touched(tx, plan, seat, edited));
    if (!what) continue;
    await disarm(tx, plan, `${editor.user.name} changed ${what} ${how}.`, editor);
    sentences.push(
      `The schedule of the test plan “${plan.name}” (${plan.id}) is now disarmed, because this change was made ${how}. Someone with Full access can arm it again.`,
    );
  }
  return sentences;
}
