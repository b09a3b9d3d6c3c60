// A case's workflow, where it has one, must have been found with `lock`.
import { eq, max } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { testCases, weakenings } from "@/db/schema/cases";
import { takeTurn } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import { actorOf } from "@/lib/activity/entry";
import { record } from "@/lib/activity/record";
import { Refusal } from "@/lib/errors";
import { casesOfForm } from "@/lib/forms/cases";
import { LIMITS } from "@/lib/limits";
import { disarmPlans } from "@/lib/plans/disarm";
import type { Workflow } from "@/lib/workflows/find";
import { casesOf, caseTarget, hasWorkflow, isCase, type TestCase, type WorkflowCase } from "./find";
import { EMPTY_SPEC } from "./spec";
import { type CaseType, kindOf } from "./types/all";
import { differ, weakeningsOf } from "./weakening";

type Content = Pick<TestCase, "name" | "description" | "spec" | "readStore">;

const columnsFor = (caller: Caller, type: CaseType, content: Content) => ({
  ...content,
  writeMode: kindOf(type).mode?.(content.spec) ?? "execute",
  assertionMode: "assertionMode" in content.spec ? content.spec.assertionMode : null,
  formId: "formId" in content.spec ? content.spec.formId : null,
  updatedBy: actorOf(caller),
  updatedAt: new Date(),
});

async function requireRoomInForm(tx: Transaction, caller: Caller, formId: string | null) {
  if (!formId || (await tx.$count(testCases, casesOfForm(caller, formId))) < LIMITS.casesPerForm) return;
  const message = `A form can have at most ${LIMITS.casesPerForm} test cases.`;
  throw new Refusal("LIMIT_EXCEEDED", message, "Delete one that another already covers.");
}

export async function insertCase(
  tx: Transaction,
  caller: Caller,
  workflow: Workflow | null,
  { type = "WORKFLOW", ...content }: Content & { type?: CaseType },
): Promise<TestCase> {
  if (workflow && (await tx.$count(testCases, casesOf(workflow))) >= LIMITS.casesPerWorkflow) {
    const message = `“${workflow.name}” has reached the limit of ${LIMITS.casesPerWorkflow} test cases.`;
    throw new Refusal("LIMIT_EXCEEDED", message, "Delete one that another already covers.");
  }
  const workspaceId = caller.workspace.id;
  await takeTurn(tx, `cases ${workspaceId}`);
  const [last] = await tx
    .select({ id: max(testCases.id) })
    .from(testCases)
    .where(eq(testCases.workspaceId, workspaceId));
  const columns = columnsFor(caller, type, content);
  await requireRoomInForm(tx, caller, columns.formId);
  const row: TestCase = {
    ...columns,
    workspaceId,
    id: (last?.id ?? 0) + 1,
    type,
    workflowId: workflow?.id ?? null,
    version: 1,
    createdAt: columns.updatedAt,
    deletedAt: null,
  };
  await tx.insert(testCases).values(row);
  return row;
}

const tellNextPublisher = (
  tx: Transaction,
  caller: Caller,
  { workspaceId, workflowId, id, name }: WorkflowCase,
  reasons?: string[],
) =>
  tx.insert(weakenings).values({
    workspaceId,
    workflowId,
    id: uuid(),
    caseId: id,
    name,
    deleted: !reasons,
    reasons: reasons ?? [],
    actor: actorOf(caller),
  });

/** `changed` names the fields, and is empty where nothing was saved. */
export async function reviseCase(tx: Transaction, caller: Caller, old: TestCase, content: Content, tool: string) {
  const fieldsOf = ({ name, description, spec }: Content): Record<string, unknown> => ({ name, description, ...spec });
  const [before, after] = [fieldsOf(old), fieldsOf(content)];
  const changed = Object.keys(after).filter((field) => differ(before[field], after[field]));
  if (changed.length === 0) return { testCase: old, changed, weakened: [], disarmed: [] };

  const columns = {
    ...columnsFor(caller, old.type, content),
    version: old.version + Number(differ(old.spec, content.spec)),
  };
  if (columns.formId !== old.formId) await requireRoomInForm(tx, caller, columns.formId);
  await tx.update(testCases).set(columns).where(isCase(old));
  const testCase = { ...old, ...columns };
  const disarmed = testCase.version > old.version ? await disarmPlans(tx, caller, { caseId: old.id }) : [];
  if (!hasWorkflow(old) || !hasWorkflow(testCase)) return { testCase, changed, weakened: [], disarmed };
  const weakened = weakeningsOf(old.spec, testCase.spec);
  if (weakened.length > 0) {
    await tellNextPublisher(tx, caller, testCase, weakened);
    const summary = `weakened the test case “${testCase.name}”: ${weakened.join(", ")}`;
    await record(tx, caller, {
      action: "test_cases.weakened",
      tool,
      summary,
      target: caseTarget(testCase),
      after: { weakened },
    });
  }
  return { testCase, changed, weakened, disarmed };
}

export async function removeCase(tx: Transaction, caller: Caller, testCase: TestCase) {
  await tx.update(testCases).set({ deletedAt: new Date(), spec: EMPTY_SPEC }).where(isCase(testCase));
  if (hasWorkflow(testCase)) await tellNextPublisher(tx, caller, testCase);
}
