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

const failuresByTest = (view: View) =>
  sql`(select test_id, sum(failures) as failures from ${failuresIn(view)} group by 1)`;

/** An `owner` of "" asks for the tests that have none. */
export async function readWorstTests(
  view: View,
  { by, owner }: { by: (typeof WORST_BY)[number]; owner?: string },
  slice: Slice,
): Promise<Ranking<WorstTest>> {
  const [ranked, order] =
    by === "failures"
      ? [
          sql`${failuresByTest(view)} as failed left join ${failingAtEnd(view)} as spell using (test_id)`,
          sql`failures desc`,
        ]
      : [sql`${failingAtEnd(view)} as spell`, sql`began_at`];
  const owned =
    owner === undefined
      ? sql`true`
      : sql`test_id in (select id from tests where coalesce(${testOwner}, '') = ${owner})`;
  const { count, items } = await rankingOf<Pick<WorstTest, "testId" | "failingSince">>(
    view.tx,
    sql`select test_id as "testId", ${iso(sql`began_at`)} as "failingSince", ${rankedCount}
      from ${ranked} where ${owned} order by ${order}, test_id`,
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
      from ${failuresByTest(view)} as failed left join ${failingAtEnd(view)} as spell using (test_id)
      join tests on tests.id = test_id group by 1 order by 2 desc, 1`,
    slice,
  );
