import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { planExecutions, planResults } from "@/db/schema/plans";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import { notFound } from "@/lib/errors";
import { visibleTo } from "@/lib/workflows/find";
import { isRow, type Key, keyFor } from "./rows";
import type { ResultStatus } from "./status";

export type Execution = typeof planExecutions.$inferSelect;
export type PlanResult = typeof planResults.$inferSelect;

export const resultsOf = ({ workspaceId, id }: Key, status?: ResultStatus) =>
  and(
    eq(planResults.workspaceId, workspaceId),
    eq(planResults.executionId, id),
    status && eq(planResults.status, status),
  );

/** A result of a workflow that the seat does not see is counted, and shows nothing but its status. */
export const resultSeenBy = (seat: Seat): SQL<boolean> => sql`(${planResults.workflowId} is null or exists (
  select from ${workflows} where ${visibleTo(seat)} and workflows.id = plan_results.workflow_id))`;

/** The execution of a single case bears its name, so it is seen only with that case. */
export const executionSeenBy = (seat: Seat) => sql`(${planExecutions.planId} is not null or exists (
  select from ${planResults} where plan_results.workspace_id = plan_executions.workspace_id
    and plan_results.execution_id = plan_executions.id and ${resultSeenBy(seat)}))`;

export async function findExecution(tx: Transaction, seat: Seat, id: number): Promise<Execution> {
  const [execution] = await tx
    .select()
    .from(planExecutions)
    .where(and(isRow(planExecutions, keyFor(seat, id)), executionSeenBy(seat)));
  if (!execution) throw notFound("plan execution", id, "get_test_plan_executions");
  return execution;
}

export async function findResult(tx: Transaction, seat: Seat, id: number): Promise<PlanResult> {
  const [result] = await tx
    .select()
    .from(planResults)
    .where(and(isRow(planResults, keyFor(seat, id)), resultSeenBy(seat)));
  if (!result) throw notFound("result", id, "get_test_case_results");
  return result;
}
