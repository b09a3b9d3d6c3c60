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

const bucketsOf = (span: number, stretch: Stretch) => sql`(span = ${span} and ${within(sql`bucket`, stretch)})`;

function cover({ start, end }: Stretch, [span = QUARTER, ...finer]: number[]): SQL[] {
  if (start >= end) return [];
  if (span === QUARTER) return [bucketsOf(span, { start, end })];
  const ms = span * 1000;
  const whole = { start: new Date(Math.ceil(+start / ms) * ms), end: new Date(Math.floor(+end / ms) * ms) };
  if (whole.start >= whole.end) return cover({ start, end }, finer);
  return [
    ...cover({ start, end: whole.start }, finer),
    bucketsOf(span, whole),
    ...cover({ start: whole.end, end }, finer),
  ];
}

/** A subquery of the fewest rows of a table of tallies that count each result of a stretch once. */
export function talliesIn(table: SQL, stretch: Stretch) {
  // An index scan for each range. With `or`, row-level security would be checked again for every row.
  const ranges = cover(stretch, SPANS);
  // A day that a time zone skipped has no range.
  const parts = (ranges.length > 0 ? ranges : [sql`false`]).map((range) => sql`select * from ${table} where ${range}`);
  return sql`(${sql.join(parts, sql` union all `)}) as tallies`;
}

/** The same in quarter hours alone, for what is cut into days. */
export const quartersIn = (table: SQL, stretch: Stretch) =>
  sql`(select * from ${table} where ${bucketsOf(QUARTER, stretch)}) as tallies`;
