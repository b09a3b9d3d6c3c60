import { sql } from "drizzle-orm";
import { at } from "./spans";
import { ranAtOf } from "./tests";
import type { View } from "./view";

/** A subquery of `test_id` and `began_at`, for each test that is failing as the period ends and has not stopped running. */
export const failingAtEnd = (view: View) => sql`(
  select test_id, began_at from failing_spells join tests on tests.id = test_id
  where work_in_progress = ${view.workInProgress} and began_at < ${at(view.end)} and ended_at >= ${at(view.end)}
    and ${ranAtOf(view).last} >= ${at(view.start)} and ${view.covers(sql`tests.scope_id`)})`;
