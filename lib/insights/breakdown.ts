import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { countsSchema } from "./counts";
import { type Ranking, rowsOf, type Slice, withCount } from "./rows";
import { talliesIn } from "./spans";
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

const KEYS = { workflow: "workflow_id::text", suite: "suite", browser: "nullif(browser, '')", source: "source" };

const NAME = sql`case dimension when 'workflow' then (select name from workflows where id = key::uuid) else key end`;

/** A condition on a part's name. */
type Named = (name: SQL) => SQL | undefined;

/**
 * Several for the price of one pass over the tallies. Most failures come first. Results with no workflow or no browser
 * have no part in those two breakdowns.
 */
export async function readBreakdowns<By extends Dimension>(
  view: View,
  dimensions: readonly By[],
  slice: Slice,
  named?: Named,
) {
  const { limit, offset = 0 } = slice;
  const fine = sql`outcome_tallies
    where not coarse and work_in_progress = ${view.workInProgress} and ${view.covers(sql`scope_id`)}`;
  type Row = Summed & Pick<Part, "key" | "name" | "previousPassRate"> & { dimension: By; count: number };
  const rows = await rowsOf<Row>(
    view.tx,
    sql`select *, ${NAME} as name
      from (
        select *, (count(*) over (partition by dimension))::int as count,
          row_number() over (partition by dimension order by failed + errored + incomplete desc, passed desc, key) as place
        from (
          select dimension, key, sum(passed) as passed, sum(failed) as failed, sum(errored) as errored,
            sum(incomplete) as incomplete, sum(skipped) as skipped, sum("notAsserted") as "notAsserted", sum(flaky) as flaky,
            sum(was_passed) / nullif(sum(was_judged), 0) as "previousPassRate"
          from (
            select * from (select scope_id, ${SUMS} from ${talliesIn(fine, view)} group by 1) as tally
            full join (
              select scope_id, sum(passed)::float8 as was_passed, sum(passed + failed + errored + incomplete) as was_judged
              from ${talliesIn(fine, view.previous)} group by 1
            ) as before using (scope_id) offset 0
          ) as scope,
          lateral (select * from result_scopes where id = scope_id offset 0) as named,
          lateral (values ${sql.raw(dimensions.map((by) => `('${by}', ${KEYS[by]})`).join())}) as keyed (dimension, key)
          group by 1, 2
        ) as part where key is not null and passed is not null and ${named?.(NAME) ?? sql`true`}
      ) as ranked where place > ${offset} and place <= ${offset + limit} order by place`,
  );
  function rankingBy(by: By): Ranking<Part> {
    const own = rows.filter(({ dimension }) => dimension === by);
    const partOf = (row: Row) => ({
      key: row.key,
      name: row.name,
      previousPassRate: row.previousPassRate,
      ...addUp([row]),
    });
    return { count: own[0]?.count ?? 0, items: own.map(partOf) };
  }
  return Object.fromEntries(dimensions.map((by) => [by, rankingBy(by)])) as Record<By, Ranking<Part>>;
}

export const readBreakdown = (view: View, by: Dimension, slice: Slice, named?: Named) =>
  withCount(slice, async (part) => (await readBreakdowns(view, [by], part, named))[by]);
