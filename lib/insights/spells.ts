import { sql } from "drizzle-orm";
import { DAY_MS } from "@/lib/add-days";
import { at, within } from "./spans";
import { ranAtOf } from "./tests";
import type { View } from "./view";

/**
 * A subquery of the spells that were open at `first` or `last`, or lasted a day and touch the time between them. Most
 * spells are a flake's, and short, so those are looked for only where they could reach those moments.
 */
export function spellsAcross(view: View, first: Date, last = first) {
  const ranges = [
    sql`lasting and began_at < ${at(last)} and ended_at >= ${at(first)}`,
    ...[...new Set([first, last])].map(
      (start) =>
        sql`not lasting and began_at < ${at(start)} and ${within(sql`ended_at`, { start, end: new Date(+start + DAY_MS) })}`,
    ),
  ];
  const parts = ranges.map(
    (range) =>
      sql`select test_id, began_at, ended_at from failing_spells where work_in_progress = ${view.workInProgress} and ${range}`,
  );
  return sql`(${sql.join(parts, sql` union all `)}) as spells`;
}

/** A subquery of `test_id` and `began_at`, for each test that is failing as the period ends and has not stopped running. */
export const failingAtEnd = (view: View) => sql`(
  select test_id, began_at from ${spellsAcross(view, view.end)}
  where (select ${ranAtOf(view).last} >= ${at(view.start)} and ${view.covers(sql`scope_id`)} from tests where id = test_id))`;
