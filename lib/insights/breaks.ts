import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { readResults, resultSchema } from "./results";
import { keys } from "./rows";
import { suspectSchema, suspectsOf } from "./suspect";
import type { Test } from "./tests";
import type { View } from "./view";

export const breakShape = {
  failingSince: z.string(),
  firstFailure: resultSchema.nullable(),
  lastPass: resultSchema.nullable().describe("Null for a test that had never passed."),
  suspect: suspectSchema.nullable(),
};

/** Tells how each test, which may come only once, came to fail. */
export async function withBreaks<Row extends Test & { failingSince: string }>(view: View, tests: Row[]) {
  if (tests.length === 0) return [];
  async function nearest(condition: SQL) {
    const found = await readResults(
      view,
      sql`select found.* from unnest(${keys(tests.map(({ testId }) => testId))},
          ${`{${tests.map(({ failingSince }) => failingSince).join()}}`}::timestamptz[]) as spell (test_id, began_at),
        lateral (select * from results where test_id = spell.test_id and work_in_progress = ${view.workInProgress}
          and ${condition} order by ran_at desc limit 1) as found`,
    );
    return new Map(found.map((one) => [one.result.testId, one]));
  }
  const failures = await nearest(sql`ran_at = began_at and outcome in ('failed', 'errored')`);
  const passes = await nearest(sql`ran_at < began_at and outcome = 'passed'`);
  const breaks = tests.map((test) => ({ test, failed: failures.get(test.testId), passed: passes.get(test.testId) }));
  const suspects = await suspectsOf(view, breaks);
  return breaks.map(({ test, failed, passed }, index) => ({
    ...test,
    firstFailure: failed?.result ?? null,
    lastPass: passed?.result ?? null,
    suspect: suspects[index] ?? null,
  }));
}
