import { sql } from "drizzle-orm";
import { z } from "zod";
import { countsSchema } from "./counts";
import { type Ranking, rankedCount, rankingOf, type Slice } from "./rows";
import { type Stretch, talliesIn } from "./spans";
import { addUp, type Summed, SUMS } from "./tallies";
import type { View } from "./view";

export const DIMENSIONS = ["workflow", "suite", "browser", "source"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export const partSchema = countsSchema.extend({
  key: z.string().describe("Pass as the filter workflowId, suite, browser or source."),
  name: z.string(),
  previousPassRate: z.number().nullable(),
});
export type Part = z.infer<typeof partSchema>;

/** Most failures first. Results with no workflow or no browser have no part in those two breakdowns. */
export async function readBreakdown(view: View, by: Dimension, slice: Slice): Promise<Ranking<Part>> {
  const key = {
    workflow: sql`workflow_id`,
    suite: sql`suite`,
    browser: sql`nullif(browser, '')`,
    source: sql`source`,
  }[by];
  const name = by === "workflow" ? sql`(select name from workflows where id = key)` : sql`key`;
  const counted = (stretch: Stretch) => sql`${talliesIn(sql`outcome_tallies`, stretch)}
    where not coarse and work_in_progress = ${view.workInProgress} and ${view.covers(sql`scope_id`)}`;
  const { count, items } = await rankingOf<Summed & Pick<Part, "key" | "name" | "previousPassRate">>(
    view.tx,
    sql`select *, ${name} as name, ${rankedCount} from (
        select (select ${key} from result_scopes where id = scope_id) as key,
          sum(passed) as passed, sum(failed) as failed, sum(errored) as errored,
          sum(incomplete) as incomplete, sum(skipped) as skipped, sum("notAsserted") as "notAsserted", sum(flaky) as flaky,
          sum(was_passed) / nullif(sum(was_judged), 0) as "previousPassRate"
        from (
          select * from (select scope_id, ${SUMS} from ${counted(view)} group by 1) as tally
          full join (
            select scope_id, sum(passed)::float8 as was_passed, sum(passed + failed + errored + incomplete) as was_judged
            from ${counted(view.previous)} group by 1
          ) as before using (scope_id) offset 0
        ) as scope group by 1
      ) as part where key is not null and passed is not null
      order by failed + errored + incomplete desc, passed desc, key`,
    slice,
  );
  return { count, items: items.map((row) => ({ ...row, ...addUp([row]) })) };
}
