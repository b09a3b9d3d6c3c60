import { readFilters, type WorkspacePage } from "@/app/_ui/page-props";
import { may } from "@/lib/access/permissions";
import type { Use } from "@/lib/engine/kind";
import * as fields from "@/lib/fields";
import type { ResultOf } from "@/lib/operations/catalogue";
import { load, seatIn } from "@/lib/transports/web/dashboard";

export type Uses = Omit<ResultOf<"list_workflows_using">["items"][number], "name">;

/** A page of a list, with the workflows that use each item. Null for anyone but an admin. */
export async function listWithUses<Item extends { name: string }>(
  { params, searchParams }: WorkspacePage,
  type: Use["type"],
  list: (input: { teamId: string; cursor?: string }) => Promise<{ items: Item[]; nextCursor: string | null }>,
) {
  const { teamId } = await params;
  if (!may(await seatIn(teamId), "administer")) return null;
  const { cursor } = readFilters({ cursor: fields.name }, await searchParams);
  const { items, nextCursor } = await list({ teamId, cursor });
  const found = await load("list_workflows_using", { teamId, type, names: items.map(({ name }) => name) });
  const rows = items.map((item, index) => ({ ...item, uses: found.items[index] ?? { total: 0, workflows: [] } }));
  return { teamId, rows, cursor, nextCursor };
}
