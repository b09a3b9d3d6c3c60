import { type SQL, sql } from "drizzle-orm";

/** In seconds. Every time zone's days are made of whole quarter hours. */
const QUARTER = 900;

/** As in the view `tally_spans`: 32 days, a day in UTC, a quarter hour. */
const SPANS = [2_764_800, 86_400, QUARTER];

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

const rowsIn = (table: SQL, range: Range) =>
  sql`select * from ${table} where span = ${range.span} and ${within(sql`bucket`, range)}`;

/** A subquery of the fewest rows of a table of tallies that count each result of a stretch once. */
export function talliesIn(table: SQL, stretch: Stretch) {
  // An index scan for each range. With `or`, row-level security would be checked again for every row.
  const parts = cover(stretch).map((range) => rowsIn(table, range));
  // A day that a time zone skipped has no range.
  if (parts.length === 0) parts.push(sql`select * from ${table} where false`);
  return sql`(${sql.join(parts, sql` union all `)}) as tallies`;
}

export const times = (list: Date[]) => sql`${`{${list.map((time) => time.toISOString()).join()}}`}::timestamptz[]`;

/** The same for a chart's many stretches. No row reaches from one into another. */
export function talliesInEach(table: SQL, stretches: Stretch[]) {
  const ranges = stretches.flatMap((stretch) => cover(stretch));
  const spans = `{${ranges.map(({ span }) => span).join()}}`;
  return sql`(select found.*
    from unnest(${spans}::int[], ${times(ranges.map(({ start }) => start))}, ${times(ranges.map(({ end }) => end))})
      as range (seconds, since, until),
    lateral (select * from ${table} where span = seconds and bucket >= since and bucket < until offset 0) as found
  ) as tallies`;
}

/** The same in quarter hours alone. */
export const quartersIn = (table: SQL, stretch: Stretch) =>
  sql`(${rowsIn(table, { start: stretch.start, end: stretch.end, span: QUARTER })}) as tallies`;
