import { sql } from "drizzle-orm";
import { z } from "zod";
import { activity } from "@/db/schema/activity";
import { defineQuery } from "../define";

export const listActivityActions = defineQuery({
  name: "list_activity_actions",
  toolset: "admin",
  title: "List the actions in the activity log",
  description: "Returns each action that the workspace's activity log holds, for list_activity's action filter.",
  permission: "administer",
  input: {},
  output: z.object({ actions: z.array(z.string()) }),
  async handle({ tx, caller }) {
    const own = sql`${activity} where workspace_id = ${caller.workspace.id}`;
    // One step through the index for each action, where DISTINCT would read every entry.
    const rows = await tx.execute<{ action: string }>(sql`
      with recursive found as (
        select min(action) as action from ${own}
        union all
        select (select min(action) from ${own} and action > found.action) from found where action is not null
      )
      select action from found where action is not null`);
    return { actions: rows.map(({ action }) => action) };
  },
});
