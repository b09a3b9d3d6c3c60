import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { asRanking, type Counted, iso, type Ranking, rankedCount, rankingOf, rowsOf, type Slice } from "./rows";
import { failingAtEnd } from "./spells";
import { failuresIn } from "./tallies";
import { recordShape, testOwner, testSchema, withRecords, withTests } from "./tests";
import type { View } from "./view";

export const WORST_BY = ["failures", "timeBroken"] as const;
type WorstBy = (typeof WORST_BY)[number];

export const worstTestSchema = testSchema.extend({
  ...recordShape,
  failingSince: z.string().nullable().describe("Null unless it was still failing as the period ended."),
});
export type WorstTest = z.infer<typeof worstTestSchema>;

// Full joins are always hashed. Others turn quadratic when an upload has just outgrown the planner's statistics.
const failedTests = (view: View) => sql`(
  select test_id, failures, began_at
  from (select test_id, sum(failures)::int as failures from ${failuresIn(view)} group by 1) as summed
  full join ${failingAtEnd(view)} as spell using (test_id) where coalesce(failures, 0) > 0)`;

type Placed = Pick<WorstTest, "testId" | "failingSince">;

const worstOf = (tests: SQL, by: WorstBy, owner?: string) => sql`
  select test_id::text as "testId", ${iso(sql`began_at`)} as "failingSince", ${rankedCount} from ${tests} as test
  where ${owner === undefined ? sql`true` : sql`(select coalesce(${testOwner}, '') from tests where id = test.test_id) = ${owner}`}
  order by ${by === "failures" ? sql`failures desc` : sql`began_at`}, test_id`;

const recorded = async (view: View, { count, items }: Ranking<Placed>): Promise<Ranking<WorstTest>> => ({
  count,
  items: await withTests(view, await withRecords(view, items)),
});

/** An `owner` of "" asks for the tests that have none. */
export async function readWorstTests(view: View, { by, owner }: { by: WorstBy; owner?: string }, slice: Slice) {
  const tests = by === "failures" ? failedTests(view) : failingAtEnd(view);
  return recorded(view, await rankingOf<Placed>(view.tx, worstOf(tests, by, owner), slice));
}

export const ownerSchema = z.object({
  owner: z.string().nullable().describe("Null for the tests that have none."),
  failures: z.number(),
  testCount: z.number().describe("Their tests that failed in the period."),
  failingCount: z.number().describe("Of those, the ones still failing as it ended."),
  failingSince: z.string().nullable().describe("When the oldest of these began."),
});
type Owner = z.infer<typeof ownerSchema>;

const ownersOf = (tests: SQL) => sql`
  select ${testOwner} as owner, sum(failures)::float8 as failures, count(*)::int as "testCount",
    count(began_at)::int as "failingCount", ${iso(sql`min(began_at)`)} as "failingSince", ${rankedCount}
  from ${tests} as test full join tests on tests.id = test_id where coalesce(failures, 0) > 0 group by 1 order by 2 desc, 1`;

export const readOwners = (view: View, slice: Slice) => rankingOf<Owner>(view.tx, ownersOf(failedTests(view)), slice);

/** The tops of the rankings by failures and by owner, for the price of one pass over the tallies. */
export async function readFailuresAndOwners(view: View, limit: number) {
  const top = (query: SQL) => sql`(select coalesce(json_agg(ranked), '[]') from (${query} limit ${limit}) as ranked)`;
  const [{ failures = [], owners = [] } = {}] = await rowsOf<{ failures: Counted<Placed>[]; owners: Counted<Owner>[] }>(
    view.tx,
    sql`with failed as materialized ${failedTests(view)}
      select ${top(worstOf(sql`failed`, "failures"))} as failures, ${top(ownersOf(sql`failed`))} as owners`,
  );
  return { failures: await recorded(view, asRanking(failures)), owners: asRanking(owners) };
}
