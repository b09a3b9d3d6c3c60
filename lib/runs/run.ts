import { and, eq, type SQL } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import { notFound } from "@/lib/errors";
import { visibleTo } from "@/lib/workflows/find";
import { withoutHiddenCalls } from "./hidden-calls";

export type Run = typeof runs.$inferSelect;

export const isRun = ({ workspaceId, id }: Pick<Run, "workspaceId" | "id">) =>
  and(eq(runs.workspaceId, workspaceId), eq(runs.id, id));

export const ownWorkflow = and(eq(workflows.workspaceId, runs.workspaceId), eq(workflows.id, runs.workflowId));

/** A seat sees the runs of the workflows that it sees. */
export async function findRunWhere(tx: Transaction, seat: Seat, condition: SQL | undefined) {
  const [row] = await tx
    .select({ run: runs, workflowName: workflows.name })
    .from(runs)
    .innerJoin(workflows, ownWorkflow)
    .where(and(eq(runs.workspaceId, seat.workspace.id), visibleTo(seat), condition));
  return row && { ...(await withoutHiddenCalls(tx, seat, row.run)), workflowName: row.workflowName };
}

export async function findRun(
  tx: Transaction,
  seat: Seat,
  { executionId, workflowId }: { executionId: string; workflowId?: string },
) {
  const run = await findRunWhere(
    tx,
    seat,
    and(eq(runs.id, executionId), workflowId ? eq(runs.workflowId, workflowId) : undefined),
  );
  if (!run) throw notFound("run", executionId, "list_workflow_executions");
  return run;
}
