import { sql } from "drizzle-orm";
import { z } from "zod";
import { iso, type Ranking, rankedCount, rankingOf, type Slice } from "./rows";
import { failingAtEnd } from "./spells";
import { failuresIn } from "./tallies";
import { recordShape, testOwner, testSchema, withRecords, withTests } from "./tests";
import type { View } from "./view";

export const WORST_BY = ["failures", "timeBroken"] as const;

export const worstTestSchema = testSchema.extend({
  ...recordShape,
  failingSince: z.string().nullable().describe("Null unless it was still failing as the period ended."),
});
export type WorstTest = z.infer<typeof worstTestSchema>;

// Full joins are always hashed. Others turn quadratic when an upload has just outgrown the planner's statistics.
const failedTests = (view: View) => sql`
  (select test_id, sum(failures)::int as failures from ${failuresIn(view)} group by 1) as failed
  full join ${failingAtEnd(view)} as spell using (test_id)`;

const HAS_FAILED = sql`coalesce(failures, 0) > 0`;

/** An `owner` of "" asks for the tests that have none. */
export async function readWorstTests(
  view: View,
  { by, owner }: { by: (typeof WORST_BY)[number]; owner?: string },
  slice: Slice,
): Promise<Ranking<WorstTest>> {
  const [ranked, testId, order] =
    by === "failures"
      ? [sql`${failedTests(view)} where ${HAS_FAILED}`, sql`failed.test_id`, sql`failures desc`]
      : [sql`${failingAtEnd(view)} as spell where true`, sql`spell.test_id`, sql`began_at`];
  const owned =
    owner === undefined
      ? sql`true`
      : sql`(select coalesce(${testOwner}, '') from tests where id = ${testId}) = ${owner}`;
  const { count, items } = await rankingOf<Pick<WorstTest, "testId" | "failingSince">>(
    view.tx,
    sql`select test_id as "testId", ${iso(sql`began_at`)} as "failingSince", ${rankedCount}
      from ${ranked} and ${owned} order by ${order}, test_id`,
    slice,
  );
  return { count, items: await withTests(view, await withRecords(view, items)) };
}

export const ownerSchema = z.object({
  owner: z.string().nullable().describe("Null for the tests that have none."),
  failures: z.number(),
  testCount: z.number().describe("Their tests that failed in the period."),
  failingCount: z.number().describe("Of those, the ones still failing as it ended."),
  failingSince: z.string().nullable().describe("When the oldest of these began."),
});

export const readOwners = (view: View, slice: Slice) =>
  rankingOf<z.infer<typeof ownerSchema>>(
    view.tx,
    sql`select ${testOwner} as owner, sum(failures)::float8 as failures, count(*)::int as "testCount",
        count(began_at)::int as "failingCount", ${iso(sql`min(began_at)`)} as "failingSince", ${rankedCount}
      from ${failedTests(view)} full join tests on tests.id = test_id where ${HAS_FAILED} group by 1 order by 2 desc, 1`,
    slice,
  );
