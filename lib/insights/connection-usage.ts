import { sql } from "drizzle-orm";
import { z } from "zod";
import { may } from "@/lib/access/permissions";
import { firstIdAt } from "@/lib/first-id";
import { rankedCount, rankingOf, type Slice } from "./rows";
import { within } from "./spans";
import type { View } from "./view";

export const connectionUsageSchema = z.object({
  connectionId: z.string(),
  name: z.string(),
  stepCredits: z.number(),
  aiTokens: z.number(),
  refusals: z.number(),
});

/** An admin is told of every connection, any other person of their own, and a connection of itself. */
export function readConnectionUsage(view: View, slice: Slice) {
  const { seat } = view;
  const own = seat.connection ? sql`id = ${seat.connection.id}` : sql`user_id = ${seat.user.id}`;
  // A charge that is given back after the period began can leave it below zero.
  return rankingOf<z.infer<typeof connectionUsageSchema>>(
    view.tx,
    sql`select id as "connectionId", name, greatest(credits, 0)::float8 as "stepCredits",
        greatest(tokens, 0)::float8 as "aiTokens", coalesce(refusals, 0)::float8 as refusals, ${rankedCount}
      from (
        select connection_id, sum(step_credits) as credits, sum(ai_tokens) as tokens
        from usage_tallies where ${within(sql`bucket`, view)} group by 1
      ) as spent full join (
        select connection_id, sum(count) as refusals
        from activity where outcome = 'refused' and id >= ${firstIdAt(view.start)} and id < ${firstIdAt(view.end)} group by 1
      ) as refused using (connection_id)
      join connections on id = connection_id where ${may(seat, "administer") ? sql`true` : own}
      order by 3 desc, 4 desc, 5 desc, id`,
    slice,
  );
}
