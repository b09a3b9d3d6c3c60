import { sql } from "drizzle-orm";
import { z } from "zod";
import { breakShape, withBreaks } from "./breaks";
import { countsSchema } from "./counts";
import { durationShape } from "./durations";
import { bucketsOf, type Interval } from "./period";
import { iso, rowsOf } from "./rows";
import { at, within } from "./spans";
import { addUp, COUNTED, type Summed } from "./tallies";
import { ranAtOf, type Test, testSchema } from "./tests";
import type { View } from "./view";

const SPELLS_LISTED = 20;

const figures = countsSchema.extend({ medianMs: durationShape.p95Ms, p95Ms: durationShape.p95Ms });

export const historySchema = z.object({
  test: testSchema,
  timeZone: z.string(),
  firstRanAt: z.string().nullable(),
  lastRanAt: z.string().nullable(),
  failing: z.object(breakShape).nullable().describe("Null unless it was failing as the period ended."),
  spells: z
    .array(z.object({ failingSince: z.string(), fixedAt: z.string().nullable() }))
    .describe(`The last ${SPELLS_LISTED} stretches of the period in which it was failing, newest first.`),
  total: figures,
  buckets: z.array(figures.extend({ date: z.string() })),
});
export type History = z.infer<typeof historySchema>;

const COUNTS = sql.raw(
  Object.keys(COUNTED)
    .map(
      (name) =>
        `count(*) filter (where ${name === "flaky" ? "retried or flipped" : `outcome = '${name}'`})::int as "${name}"`,
    )
    .join(),
);

/** One test's results are few enough to count as they are. */
export async function readHistory(view: View, test: Test, interval: Interval = "day"): Promise<History> {
  const { tx, timeZone } = view;
  const own = sql`test_id = ${test.testId} and work_in_progress = ${view.workInProgress}`;
  const { dates, indexOf } = bucketsOf(view, interval);
  const rows = await rowsOf<Summed & { index: number | null; quantiles: number[] | null }>(
    tx,
    sql`select index, ${COUNTS},
        to_json(percentile_disc('{0.5,0.95}'::float8[]) within group (order by duration_ms) filter (where outcome <> 'skipped')) as quantiles
      from (select *, ${indexOf(sql`ran_at`)} as index from results where ${own} and ${within(sql`ran_at`, view)}) as result
      group by rollup (index)`,
  );
  const byIndex = new Map(rows.map((row) => [row.index, row]));
  function figuresAt(index: number | null) {
    const row = byIndex.get(index);
    const [medianMs = null, p95Ms = null] = row?.quantiles ?? [];
    return { ...addUp(row ? [row] : []), medianMs, p95Ms };
  }

  const spells = await rowsOf<History["spells"][number]>(
    tx,
    sql`select ${iso(sql`began_at`)} as "failingSince", ${iso(sql`ended_at`)} as "fixedAt" from failing_spells
      where ${own} and began_at < ${at(view.end)} and ended_at >= ${at(view.start)}
      order by began_at desc limit ${SPELLS_LISTED}`,
  );
  const open = spells.filter(({ fixedAt }) => fixedAt === null || new Date(fixedAt) >= view.end);
  const [broken] = await withBreaks(
    view,
    open.map(({ failingSince }) => ({ ...test, failingSince })),
  );
  const { first, last } = ranAtOf(view);
  const [{ firstRanAt = null, lastRanAt = null } = {}] = await rowsOf<Record<string, string | null>>(
    tx,
    sql`select ${iso(first)} as "firstRanAt", ${iso(last)} as "lastRanAt" from tests where id = ${test.testId}`,
  );
  return {
    test,
    timeZone,
    firstRanAt,
    lastRanAt,
    failing: broken ? z.object(breakShape).parse(broken) : null,
    spells,
    total: figuresAt(null),
    buckets: dates.map((date, index) => ({ date, ...figuresAt(index) })),
  };
}
