import { and, eq, getTableColumns, isNull, or, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testCases } from "@/db/schema/cases";
import { forms } from "@/db/schema/forms";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import { notFound, Refusal } from "@/lib/errors";
import { findWorkflow, visibleTo } from "@/lib/workflows/find";
import type { CaseSpec } from "./spec";

export type TestCase = typeof testCases.$inferSelect;
export type WorkflowCase = Omit<TestCase, "workflowId" | "spec"> & { workflowId: string; spec: CaseSpec };

export const hasWorkflow = (testCase: TestCase): testCase is WorkflowCase => testCase.workflowId !== null;

/** The column, for a query that finds only workflows' cases. */
export const workflowSpec = sql`${testCases.spec}`.mapWith((text: string) => JSON.parse(text) as CaseSpec);

const { spec: _spec, ...head } = getTableColumns(testCases);

/** Everything but the spec, which can be large. */
export const caseHead = head;
export type CaseHead = Omit<TestCase, "spec">;

export const workflowOfCase = and(
  eq(workflows.workspaceId, testCases.workspaceId),
  eq(workflows.id, testCases.workflowId),
);

/** For a query that joins `workflowOfCase`: the newest revision of the case's workflow or form. */
export const revisionUnderTest = sql<number | null>`coalesce(${workflows.revision}, (
  select revision from ${forms} where forms.workspace_id = test_cases.workspace_id and forms.id = test_cases.form_id))`;

/** For a query that joins `workflowOfCase`: a seat sees the cases of the workflows that it sees, and all that have none. */
export const casesSeenBy = (seat: Seat) =>
  and(
    eq(testCases.workspaceId, seat.workspace.id),
    isNull(testCases.deletedAt),
    or(isNull(testCases.workflowId), and(isNull(workflows.deletedAt), visibleTo(seat))),
  );

export const casesOf = (workflow: { workspaceId: string; id: string }) =>
  and(
    eq(testCases.workspaceId, workflow.workspaceId),
    eq(testCases.workflowId, workflow.id),
    isNull(testCases.deletedAt),
  );

export const isCase = ({ workspaceId, id }: Pick<TestCase, "workspaceId" | "id">) =>
  and(eq(testCases.workspaceId, workspaceId), eq(testCases.id, id));

export const caseNotFound = (caseId: number) => notFound("test case", caseId, "get_test_cases");

export const caseTarget = ({ id, name }: Pick<TestCase, "id" | "name">) => ({
  type: "test_case",
  id: String(id),
  name,
});

export async function findCase(tx: Transaction, seat: Seat, caseId: number) {
  const [found] = await tx
    .select({ testCase: testCases, workflow: workflows })
    .from(testCases)
    .leftJoin(workflows, workflowOfCase)
    .where(and(casesSeenBy(seat), eq(testCases.id, caseId)));
  if (!found) throw caseNotFound(caseId);
  return found;
}

/** Locks the case's workflow too, as a publish does, so that the gate never reads a case that is being changed. */
export async function findCaseToChange(tx: Transaction, seat: Seat, caseId: number) {
  const { testCase, workflow } = await findCase(tx, seat, caseId);
  if (workflow) await findWorkflow(tx, seat, workflow.id, { lock: true });
  else await tx.select({ id: testCases.id }).from(testCases).where(isCase(testCase)).for("no key update");
  return findCase(tx, seat, caseId);
}

/** The same, for what only a workflow's case can do. */
export async function findWorkflowCase(tx: Transaction, seat: Seat, caseId: number) {
  const { testCase, workflow } = await findCaseToChange(tx, seat, caseId);
  if (workflow && hasWorkflow(testCase)) return { testCase, workflow };
  throw new Refusal(
    "INVALID_INPUT",
    `Case ${caseId} is of the type ${testCase.type}, and this is only for the type WORKFLOW.`,
    "execute_test_case runs a case of any type, and update_test_case changes it.",
  );
}
