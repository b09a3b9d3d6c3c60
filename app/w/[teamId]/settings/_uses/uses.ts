import type { Use } from "@/lib/engine/kind";
import type { ResultOf } from "@/lib/operations/catalogue";
import { load } from "@/lib/transports/web/dashboard";

export type Uses = Omit<ResultOf<"list_workflows_using">["items"][number], "name">;

/** Adds to each item the workflows that use it. */
export async function withUses<Item extends { name: string }>(teamId: string, type: Use["type"], items: Item[]) {
  const found = await load("list_workflows_using", { teamId, type, names: items.map(({ name }) => name) });
  return items.map((item, index) => ({ ...item, uses: found.items[index] ?? { total: 0, workflows: [] } }));
}
