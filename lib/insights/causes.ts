import { sql } from "drizzle-orm";
import { z } from "zod";
import { failureCauses } from "@/db/schema/results";
import { keys, type Ranking, rankedCount, rankingOf, type Slice } from "./rows";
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
type Cause = z.infer<typeof causeSchema>;

export async function readCauses(view: View, slice: Slice): Promise<Ranking<Cause>> {
  const { count, items } = await rankingOf<Pick<Cause, "causeId" | "failures" | "testCount"> & { testId: string }>(
    view.tx,
    sql`select cause_id as "causeId", failures, "testCount", worst[2] as "testId", ${rankedCount} from (
        select cause_id, sum(failures)::float8 as failures, count(*)::int as "testCount", max(array[failures, test_id]) as worst
        from (select cause_id, test_id, sum(failures)::int as failures from ${failuresIn(view)} group by 1, 2) as pair group by 1
      ) as cause  order by failures desc, cause_id`,
    slice,
  );
  const worst = await withTests(
    view,
    items.map(({ testId }) => ({ testId })),
  );
  const found = await view.tx
    .select()
    .from(failureCauses)
    .where(sql`id = any(${keys(items.map(({ causeId }) => causeId))})`);
  const words = new Map(found.map(({ id, code, pattern }) => [id, { code, pattern }]));
  const byId = new Map(worst.map((test) => [test.testId, test]));
  return {
    count,
    items: items.map(({ testId, ...cause }) => ({
      code: null,
      pattern: null,
      ...words.get(cause.causeId),
      ...cause,
      worstTest: byId.get(testId) ?? null,
    })),
  };
}
