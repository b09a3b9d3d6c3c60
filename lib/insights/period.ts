import { type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { addDays, daysBetween, startOfDay, withUsualDays } from "@/lib/days";
import { type Stretch, times } from "./spans";

/** Days in a time zone, both ends included. */
export interface Period extends Stretch {
  from: string;
  to: string;
  timeZone: string;
  days: string[];
  /** As many days, ending the day before. */
  previous: Stretch & { from: string; to: string };
}

// Every query of a page asks for the same days, and working out a year of them takes longer than most of the queries.
const starts = new LRUCache<string, Date>({ max: 20_000 });

function startOf(day: string, timeZone: string) {
  const key = `${day} ${timeZone}`;
  const start = starts.get(key) ?? startOfDay(day, timeZone);
  starts.set(key, start);
  return start;
}

export function periodOf(asked: Partial<Pick<Period, "from" | "to" | "timeZone">>, usualZone: string): Period {
  const { timeZone = usualZone } = asked;
  const { from, to } = withUsualDays(asked, timeZone);
  const days = daysBetween(from, to);
  const [start, end] = [startOf(from, timeZone), startOf(addDays(to, 1), timeZone)];
  const earlier = addDays(from, -days.length);
  const previous = { from: earlier, to: addDays(from, -1), start: startOf(earlier, timeZone), end: start };
  return { from, to, timeZone, days, start, end, previous };
}

export const INTERVALS = ["day", "week"] as const;
export type Interval = (typeof INTERVALS)[number];

/** Cuts a period into days, or into weeks from Monday. `indexOf` gives the place in `dates` of a time in the period. */
export function bucketsOf({ days, timeZone, end }: Period, interval: Interval = "day") {
  const dates = days.filter((day, index) => interval === "day" || index === 0 || new Date(day).getUTCDay() === 1);
  // Cut here, not by PostgreSQL, so that a chart and the rows behind it use one set of zone rules.
  const edges = dates.map((day) => startOf(day, timeZone));
  return {
    dates,
    stretches: edges.map((start, index) => ({ start, end: edges[index + 1] ?? end })),
    indexOf: (time: SQL) => sql`width_bucket(${time}, ${times(edges)}) - 1`,
  };
}
