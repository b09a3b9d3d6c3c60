import { sql } from "drizzle-orm";
import { z } from "zod";
import { type Ranking, rankedCount, rankingOf, type Slice } from "./rows";
import { failuresIn } from "./tallies";
import { testSchema, withTests } from "./tests";
import type { View } from "./view";

export const causeSchema = z.object({
  causeId: z.string().describe("Pass to list_test_results."),
  code: z.string().nullable().describe("Greenroom's code for it, or the type of the exception."),
  pattern: z.string().nullable().describe("The first line of its messages, with marks such as <n> where they differ."),
  failures: z.number(),
  testCount: z.number(),
  worstTest: testSchema.nullable().describe("The test that it failed most."),
});
export type Cause = z.infer<typeof causeSchema>;

export async function readCauses(view: View, slice: Slice): Promise<Ranking<Cause>> {
  const { count, items } = await rankingOf<Omit<Cause, "worstTest"> & { testId: string }>(
    view.tx,
    sql`select cause_id as "causeId", code, pattern, failures, "testCount", worst[2] as "testId", ${rankedCount} from (
        select cause_id, sum(failures)::float8 as failures, count(*)::int as "testCount", max(array[failures, test_id]) as worst
        from (select cause_id, test_id, sum(failures) as failures from ${failuresIn(view)} group by 1, 2) as pair group by 1
      ) as cause join failure_causes on id = cause_id order by failures desc, cause_id`,
    slice,
  );
  const worst = await withTests(
    view,
    items.map(({ testId }) => ({ testId })),
  );
  const byId = new Map(worst.map((test) => [test.testId, test]));
  return { count, items: items.map(({ testId, ...cause }) => ({ ...cause, worstTest: byId.get(testId) ?? null })) };
}
