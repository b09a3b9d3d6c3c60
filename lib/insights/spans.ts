import { type SQL, sql } from "drizzle-orm";

/** In seconds. Every time zone's days are made of whole quarter hours. */
export const QUARTER = 900;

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

export const quartersOf = (stretch: Stretch) => bucketsOf(QUARTER, stretch);

function cover({ start, end }: Stretch, [span = QUARTER, ...finer]: number[]): SQL[] {
  if (start >= end) return [];
  if (span === QUARTER) return [quartersOf({ start, end })];
  const ms = span * 1000;
  const whole = { start: new Date(Math.ceil(+start / ms) * ms), end: new Date(Math.floor(+end / ms) * ms) };
  if (whole.start >= whole.end) return cover({ start, end }, finer);
  return [
    ...cover({ start, end: whole.start }, finer),
    bucketsOf(span, whole),
    ...cover({ start: whole.end, end }, finer),
  ];
}

/** Picks the fewest tallies that count each result of a stretch once: long spans inside, short ones at its ends. */
export const spansOf = (stretch: Stretch) => sql`(${sql.join([...cover(stretch, SPANS), sql`false`], sql` or `)})`;
