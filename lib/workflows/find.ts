import { and, eq, getTableColumns, inArray, isNull, type Placeholder, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Transaction } from "@/db/client";
import { workflows } from "@/db/schema/workflows";
import { selection, statement } from "@/db/statements";
import { batchInWorkspace } from "@/db/workspace";
import { isAdmin } from "@/lib/access/levels";
import type { Seat } from "@/lib/access/seat";
import { notFound } from "@/lib/errors";
import { endLivePeriod } from "./live-periods";

export type Workflow = typeof workflows.$inferSelect;

const viewerOf = ({ workspace, user, role, connection }: Seat) => ({
  workspaceId: workspace.id,
  userId: user.id,
  admin: isAdmin(role),
  listed: connection?.workflowIds ? `{${connection.workflowIds.join()}}` : null,
});
type Viewer = ReturnType<typeof viewerOf>;

const seenBy = (viewer: { [Key in keyof Viewer]: Viewer[Key] | Placeholder }) => sql`(
  ${workflows.workspaceId} = ${viewer.workspaceId}
  and (not ${workflows.private} or ${workflows.authorId} = ${viewer.userId} or ${viewer.admin})
  and coalesce(${workflows.id} = any(${viewer.listed}::uuid[]), true))`;

/** The workflows that a seat sees, deleted ones included: not others' private ones, and only its connection's list. */
export const visibleTo = (seat: Seat) => seenBy(viewerOf(seat));

export async function visibleAmong(tx: Transaction, seat: Seat, workflowIds: string[]) {
  const found = await tx
    .select({ id: workflows.id })
    .from(workflows)
    .where(and(visibleTo(seat), inArray(workflows.id, workflowIds)));
  const known = new Set(found.map(({ id }) => id));
  return workflowIds.filter((id) => known.has(id));
}

export const workflowNotFound = (workflowId: string) => notFound("workflow", workflowId, "list_workflows");

/** With `lock`, other edits wait until the transaction ends. With `deleted`, a deleted workflow is found too. */
export async function findWorkflow(
  tx: Transaction,
  seat: Seat,
  workflowId: string,
  { lock = false, deleted = false } = {},
): Promise<Workflow> {
  const query = tx
    .select()
    .from(workflows)
    .where(and(visibleTo(seat), eq(workflows.id, workflowId), deleted ? undefined : isNull(workflows.deletedAt)));
  const [workflow] = await (lock ? query.for("no key update") : query);
  if (!workflow) throw workflowNotFound(workflowId);
  return workflow;
}

const columns = selection(getTableColumns(workflows));
const { placeholder } = sql;
const selectWorkflow = statement<Viewer & { id: string }>(sql`
  select ${columns.list} from ${workflows}
  where ${workflows.id} = ${placeholder("id")} and ${workflows.deletedAt} is null and ${seenBy({
    workspaceId: placeholder("workspaceId"),
    userId: placeholder("userId"),
    admin: placeholder("admin"),
    listed: placeholder("listed"),
  })}`);

/** The same in one round trip, outside any transaction. */
export async function fetchWorkflow(seat: Seat, workflowId: string): Promise<Workflow> {
  const [[row] = []] = await batchInWorkspace(seat.workspace.id, [
    selectWorkflow({ ...viewerOf(seat), id: workflowId }),
  ]);
  if (!row) throw workflowNotFound(workflowId);
  return columns.read(row);
}

const recent = new LRUCache<string, Workflow>({ maxSize: 4_000_000, sizeCalculation: (_, key) => key.length + 500 });

/** The same with no round trip, until a workflow changes. It is as fresh as the seat, so pass one read for this call. */
export async function recallWorkflow(seat: Seat, workflowId: string): Promise<Workflow> {
  const key = [workflowId, seat.workspace.workflowsVersion, ...Object.values(viewerOf(seat))].join(" ");
  let workflow = recent.get(key);
  if (!workflow) recent.set(key, (workflow = await fetchWorkflow(seat, workflowId)));
  return workflow;
}

export const workflowTarget = ({ id, name }: Pick<Workflow, "id" | "name">) => ({ type: "workflow", id, name });

const isWorkflow = ({ workspaceId, id }: Pick<Workflow, "workspaceId" | "id">) =>
  and(eq(workflows.workspaceId, workspaceId), eq(workflows.id, id));

/** For a workflow that was found with `lock`. Returns it as changed. */
export async function changeWorkflow(
  tx: Transaction,
  workflow: Workflow,
  changes: Partial<Workflow>,
): Promise<Workflow> {
  const values = { ...changes, updatedAt: new Date() };
  await tx.update(workflows).set(values).where(isWorkflow(workflow));
  if (changes.liveRevision !== undefined) await endLivePeriod(tx, workflow, changes.liveRevision);
  return { ...workflow, ...values };
}
