import { sql } from "drizzle-orm";
import { z } from "zod";
import { countsSchema } from "./counts";
import { durationShape, durationsIn } from "./durations";
import { bucketsOf, type Interval, INTERVALS } from "./period";
import { rowsOf } from "./rows";
import { talliesIn, talliesInEach } from "./spans";
import { addUp, outcomesIn, type Summed, SUMS } from "./tallies";
import type { View } from "./view";

const figures = countsSchema.extend(durationShape);

export const trendsSchema = z.object({
  from: z.string(),
  to: z.string(),
  timeZone: z.string(),
  interval: z.enum(INTERVALS),
  total: figures,
  previous: figures.extend({ from: z.string(), to: z.string() }).describe("As many days, just before."),
  workInProgress: countsSchema.describe("Results from drafts and other branches. No other figure includes them."),
  buckets: z.array(figures.extend({ date: z.string().describe("Its first day.") })),
});
export type Trends = z.infer<typeof trendsSchema>;

type Row = Summed & { durations: string };

const figuresOf = (rows: Row[]) => ({
  ...addUp(rows),
  ...durationsIn(rows.map(({ durations }) => durations)),
});

export async function readTrends(view: View, interval: Interval = "day"): Promise<Trends> {
  const { tx, from, to, timeZone, previous, workInProgress } = view;
  const { dates, stretches, indexOf } = bucketsOf(view, interval);
  const sums = sql`${SUMS}, sum(durations)::text as durations`;
  const rows = await rowsOf<Row & { index: number; wip: boolean }>(
    tx,
    sql`select ${indexOf(sql`bucket`)} as index, work_in_progress as wip, ${sums}
      from ${outcomesIn(view, (tallies) => talliesInEach(tallies, stretches))} group by 1, 2`,
  );
  const before = await rowsOf<Row>(
    tx,
    sql`select ${sums} from ${outcomesIn(view, (tallies) => talliesIn(tallies, previous))}
      where work_in_progress = ${workInProgress} having count(*) > 0`,
  );
  const own = rows.filter(({ wip }) => wip === workInProgress);
  const byIndex = new Map(own.map((row) => [row.index, [row]]));
  return {
    from,
    to,
    timeZone,
    interval,
    total: figuresOf(own),
    previous: { from: previous.from, to: previous.to, ...figuresOf(before) },
    workInProgress: addUp(rows.filter(({ wip }) => wip)),
    buckets: dates.map((date, index) => ({ date, ...figuresOf(byIndex.get(index) ?? []) })),
  };
}
