import { type Column, sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { activity } from "@/db/schema/activity";
import { actorSchema } from "@/lib/activity/entry";
import { TRIGGER_USER } from "@/lib/runs/starter";
import { defineQuery } from "../define";

/** The newest entry for each value of a column: one step through its index each, where DISTINCT would read them all. */
function newestOfEach(tx: Transaction, workspaceId: string, column: Column) {
  const entries = sql`select ${column} as value, ${activity.actor} from ${activity} where ${activity.workspaceId} = ${workspaceId}`;
  const last = sql`order by ${column} desc, ${activity.id} desc limit 1`;
  return tx.execute<{ value: string; actor: string }>(sql`
    with recursive found as (
      (${entries} ${last})
      union all
      select next.* from found, lateral (${entries} and ${column} < found.value ${last}) as next
    )
    select value, actor::text from found order by value`);
}

export const listActivityFilters = defineQuery({
  name: "list_activity_filters",
  toolset: "admin",
  title: "List what the activity log can be filtered by",
  description:
    "Returns each action and each person that the activity log holds, former members too, for list_activity.",
  permission: "administer",
  input: {},
  output: z.object({ actions: z.array(z.string()), people: z.array(actorSchema.pick({ userId: true, name: true })) }),
  async handle({ tx, caller: { workspace } }) {
    const actions = await newestOfEach(tx, workspace.id, activity.action);
    const actors = await newestOfEach(tx, workspace.id, activity.userId);
    const people = actors.map(({ value, actor }) => ({
      userId: value,
      name: value === TRIGGER_USER ? "Live triggers" : actorSchema.parse(JSON.parse(actor)).name,
    }));
    return { actions: actions.map(({ value }) => value), people: people.sort((a, b) => a.name.localeCompare(b.name)) };
  },
});
