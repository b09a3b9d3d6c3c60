import { sql } from "drizzle-orm";
import { z } from "zod";
import { type Ranking, rankedCount, rankingOf, type Slice } from "./rows";
import { flakesIn } from "./tallies";
import { recordShape, testSchema, withRecords, withTests } from "./tests";
import type { View } from "./view";

export const flakyTestSchema = testSchema.extend({
  ...recordShape,
  retries: z.number().describe("Times that it passed only on a retry."),
  flips: z.number().describe("Times that it went the other way from its last result on the same revision or commit."),
  flakeRate: z.number().describe("(retries + flips) ÷ runs."),
});
export type FlakyTest = z.infer<typeof flakyTestSchema>;

/** Most flakes first. With `newly`, only the tests that had none in the previous period. */
export async function readFlakyTests(view: View, slice: Slice, { newly = false } = {}): Promise<Ranking<FlakyTest>> {
  const before = newly
    ? sql`test_id not in (select test_id from ${flakesIn(view, view.previous)} group by 1)`
    : sql`true`;
  const { count, items } = await rankingOf<Pick<FlakyTest, "testId" | "retries" | "flips">>(
    view.tx,
    sql`select test_id as "testId", retries, flips, ${rankedCount} from (
        select test_id, sum(retries)::int as retries, sum(flips)::int as flips from ${flakesIn(view)} group by 1 offset 0
      ) as flaked where ${before} order by retries + flips desc, test_id`,
    slice,
  );
  const tests = await withTests(view, await withRecords(view, items, { everywhere: true }));
  return { count, items: tests.map((test) => ({ ...test, flakeRate: (test.retries + test.flips) / test.runs })) };
}
