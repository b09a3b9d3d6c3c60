import { and, eq, getTableColumns, isNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testCases } from "@/db/schema/cases";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import { notFound } from "@/lib/errors";
import { findWorkflow, visibleTo } from "@/lib/workflows/find";

export type TestCase = typeof testCases.$inferSelect;

const { spec: _spec, ...head } = getTableColumns(testCases);

/** Everything but the spec, which can be large. */
export const caseHead = head;
export type CaseHead = Omit<TestCase, "spec">;

export const workflowOfCase = and(
  eq(workflows.workspaceId, testCases.workspaceId),
  eq(workflows.id, testCases.workflowId),
);

/** For a query that joins `workflowOfCase`: a seat sees the cases of the workflows that it sees. */
export const casesSeenBy = (seat: Seat) =>
  and(
    eq(testCases.workspaceId, seat.workspace.id),
    isNull(testCases.deletedAt),
    isNull(workflows.deletedAt),
    visibleTo(seat),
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
    .innerJoin(workflows, workflowOfCase)
    .where(and(casesSeenBy(seat), eq(testCases.id, caseId)));
  if (!found) throw caseNotFound(caseId);
  return found;
}

/** Locks the case's workflow, as a publish does, so that the gate never reads a case that is being changed. */
export async function findCaseToChange(tx: Transaction, seat: Seat, caseId: number) {
  await findWorkflow(tx, seat, (await findCase(tx, seat, caseId)).workflow.id, { lock: true });
  return findCase(tx, seat, caseId);
}
