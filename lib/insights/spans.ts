import { type SQL, sql } from "drizzle-orm";

/** In seconds. Every time zone's days are made of whole quarter hours. */
const QUARTER = 900;

const LONGEST = 2_764_800;

/** As in the view `tally_spans`: 32 days, a day in UTC, a quarter hour. */
const SPANS = [LONGEST, 86_400, QUARTER];

/** From `start` up to, but not including, `end`. */
export interface Stretch {
  start: Date;
  end: Date;
}

export const at = (time: Date) => sql`${time.toISOString()}::timestamptz`;

export const within = (column: SQL, { start, end }: Stretch) =>
  sql`${column} >= ${at(start)} and ${column} < ${at(end)}`;

/** The rows of one span that begin in a stretch. */
interface Range extends Stretch {
  span: number;
}

function cover({ start, end }: Stretch, [span = QUARTER, ...finer] = SPANS): Range[] {
  if (start >= end) return [];
  if (span === QUARTER) return [{ span, start, end }];
  const ms = span * 1000;
  const whole = { start: new Date(Math.ceil(+start / ms) * ms), end: new Date(Math.floor(+end / ms) * ms) };
  if (whole.start >= whole.end) return cover({ start, end }, finer);
  return [...cover({ start, end: whole.start }, finer), { span, ...whole }, ...cover({ start: whole.end, end }, finer)];
}

export const times = (list: Date[]) => sql`${`{${list.map((time) => time.toISOString()).join()}}`}::timestamptz[]`;

/**
 * A subquery of the fewest `rows` of a table of tallies that count each result of these stretches once. No row reaches
 * from one stretch into another. `rows` is a table and a `where`, because no condition from outside reaches the index.
 */
export function talliesInEach(rows: SQL, stretches: Stretch[]) {
  // An index scan for each range. With `or`, row-level security would be checked again for every row.
  const ranges = stretches.flatMap((stretch) => cover(stretch));
  const spans = `{${ranges.map(({ span }) => span).join()}}`;
  return sql`(select found.*
    from unnest(${spans}::int[], ${times(ranges.map(({ start }) => start))}, ${times(ranges.map(({ end }) => end))})
      as range (seconds, since, until),
    lateral (select * from ${rows} and span = seconds and bucket >= since and bucket < until offset 0) as found
  ) as tallies`;
}

/** More than the clocks of two servers differ by. */
const SKEW_MS = 10 * 60_000;

/** The same for one stretch. No result lies in the future, so one that ends there can end with a whole long span. */
export function talliesIn(rows: SQL, { start, end }: Stretch) {
  const ms = LONGEST * 1000;
  const isOpen = +end > Date.now() + SKEW_MS;
  return talliesInEach(rows, [{ start, end: isOpen ? new Date(Math.ceil(+end / ms) * ms) : end }]);
}

/** The same in quarter hours alone. */
export const quartersIn = (rows: SQL, stretch: Stretch) =>
  sql`(select * from ${rows} and span = ${QUARTER} and ${within(sql`bucket`, stretch)}) as tallies`;
