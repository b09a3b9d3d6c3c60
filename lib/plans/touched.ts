// Whether an edit changes what a plan runs.
import type { Transaction } from "@/db/client";
import type { Seat } from "@/lib/access/seat";
import { caseIdsOfForm } from "@/lib/forms/cases";
import { findWorkflow, type Workflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { loadCalled } from "@/lib/workflows/subflows";
import { suitesOfPlan, type TestPlan } from "./plans";
import { casesAmong, suiteTree } from "./suites";

/** What was edited. `uses` picks plans by their settings. */
export type Edited =
  | { caseId: number }
  | { suiteId: number }
  | { workflow: Workflow }
  | { formId: string }
  | { uses(plan: TestPlan): boolean; what: string };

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
export async function touched(tx: Transaction, plan: TestPlan, armer: Seat, edited: Edited) {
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
