import { type SQL, sql } from "drizzle-orm";
import { type Counts, withPassRate } from "./counts";
import { keys } from "./rows";
import { talliesIn, type Stretch } from "./spans";
import type { View } from "./view";

/** The column of `outcome_tallies` for each count. */
export const COUNTED = {
  passed: "passed",
  failed: "failed",
  errored: "errored",
  incomplete: "incomplete",
  skipped: "skipped",
  notAsserted: "not_asserted",
  flaky: "flaky",
} as const;

export type Summed = Omit<Counts, "passRate">;

const NAMES = Object.keys(COUNTED) as (keyof Summed)[];

/** The select list of a `Summed`. */
export const SUMS = sql.raw(NAMES.map((name) => `sum(${COUNTED[name]})::float8 as "${name}"`).join());

export const addUp = (rows: Summed[]) =>
  withPassRate(
    Object.fromEntries(NAMES.map((name) => [name, rows.reduce((sum, row) => sum + row[name], 0)])) as Summed,
  );

/** A subquery whose rows add up to the view, both for the main line and for work in progress. `read` picks the time. */
export function outcomesIn({ sum: { coarse, scopes, less } }: View, read: (rows: SQL) => SQL) {
  const part = (sign: string, isCoarse: boolean, ids: string[] | undefined) => sql`
    select bucket, work_in_progress,
      ${sql.raw([...Object.values(COUNTED), "durations"].map((column) => `${sign}${column} as ${column}`).join())}
    from ${read(sql`outcome_tallies where coarse = ${isCoarse} and ${ids ? sql`scope_id = any(${keys(ids)})` : sql`true`}`)}`;
  return sql`(${part("", coarse, scopes)} ${less.length > 0 ? sql`union all ${part("-", false, less)}` : sql``}) as tally`;
}

/** A subquery of the view's failures. */
export const failuresIn = (view: View) =>
  talliesIn(
    sql`failure_tallies where work_in_progress = ${view.workInProgress} and ${view.covers(sql`scope_id`)}`,
    view,
  );

/** The same for flakes. A flake on a branch or a draft is as real as any, so all count. */
export const flakesIn = (view: View, stretch: Stretch = view) =>
  talliesIn(sql`flake_tallies where retries + flips > 0 and ${view.covers(sql`scope_id`)}`, stretch);
