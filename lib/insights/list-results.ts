import { and, sql } from "drizzle-orm";
import type { z } from "zod";
import { TEST_OUTCOMES } from "@/lib/cases/outcomes";
import { Refusal } from "@/lib/errors";
import { FAILURES } from "./counts";
import { readResults, resultSchema } from "./results";
import { iso, rowsOf } from "./rows";
import { at, quartersIn, within } from "./spans";
import { COUNTED, outcomesIn } from "./tallies";
import { findTest, testSchema, withTests } from "./tests";
import { OWN_SCOPE, type View } from "./view";

export const RESULT_KINDS = [...TEST_OUTCOMES, "failures", "flaky"] as const;

export const listedResultSchema = testSchema.extend(resultSchema.shape);
export type ListedResult = z.infer<typeof listedResultSchema>;

export interface ResultsWanted {
  outcome?: (typeof RESULT_KINDS)[number];
  testId?: string;
  causeId?: string;
  /** With a `testId` and none of this, both the main line and work in progress are listed. */
  workInProgress?: boolean;
  cursor?: string;
  limit: number;
}

/** What a result must be, and how many such a row of `outcome_tallies` counts. */
function kindOf(outcome: ResultsWanted["outcome"]) {
  if (outcome === "flaky") return { is: sql`(retried or flipped)`, counted: sql`flaky` };
  const outcomes = outcome === undefined ? TEST_OUTCOMES : outcome === "failures" ? FAILURES : [outcome];
  return { is: sql`outcome in ${outcomes}`, counted: sql.raw(outcomes.map((name) => COUNTED[name]).join(" + ")) };
}

/** The tallies say which quarter hours and scopes hold the next page, so that a rare result is never searched for. */
async function slotsOf(view: View, { outcome, causeId, limit }: ResultsWanted, before: Date | undefined) {
  const end = before && before < view.end ? new Date(+before + 1) : view.end;
  const line = sql`work_in_progress = ${view.workInProgress}`;
  const [table, picked, counted] = causeId
    ? [sql`failure_tallies`, sql`cause_id = ${causeId}`, sql`failures`]
    : [sql`outcome_tallies`, sql`not coarse`, kindOf(outcome).counted];
  const stretch = { start: view.start, end };
  const slots = quartersIn(sql`${table} where ${picked} and ${line} and ${view.covers(sql`scope_id`)}`, stretch);
  const buckets = await rowsOf<{ bucket: string; count: number }>(
    view.tx,
    sql`select ${iso(sql`bucket`)} as bucket, count from (
      select bucket, sum(${counted})::int as count
      from ${causeId ? slots : sql`${outcomesIn(view, (outcomes) => quartersIn(outcomes, stretch))} where ${line}`}
      group by bucket having sum(${counted}) > 0 order by bucket desc limit ${limit + 1}) as newest`,
  );
  let found = 0;
  const needed = buckets.filter(({ count }, index) => {
    const isNeeded = found < limit;
    // The page before may have used up the first.
    if (index > 0 || !before) found += count;
    return isNeeded;
  });
  const chosen = sql`bucket = any(${`{${needed.map(({ bucket }) => bucket).join()}}`}::timestamptz[])`;
  return sql`(select distinct bucket, bucket + interval '15 minutes' as until, scope_id from ${slots} where ${chosen} and ${counted} > 0 offset 0)`;
}

/** Newest first. */
export async function listResults(view: View, wanted: ResultsWanted): Promise<ListedResult[]> {
  const { outcome, testId, causeId, cursor, limit } = wanted;
  if (causeId && outcome && outcome !== "failures")
    throw new Refusal(
      "INVALID_INPUT",
      "outcome: A causeId already picks the failures to list.",
      "Leave one of them out.",
    );
  if (testId) await findTest(view.tx, view.seat, testId);
  const [time, id] = cursor?.split("-") ?? [];
  const before = time === undefined ? undefined : new Date(+time);
  const matching = and(
    kindOf(outcome).is,
    causeId ? sql`cause_id = ${causeId}` : undefined,
    testId && wanted.workInProgress === undefined ? undefined : sql`work_in_progress = ${view.workInProgress}`,
    before && sql`(ran_at, id) < (${at(before)}, ${id})`,
  );
  const newest = sql`order by ran_at desc, id desc limit ${limit}`;
  const page = testId
    ? sql`select * from results where test_id = ${testId} and ${within(sql`ran_at`, view)} and ${matching}
        and ${view.covers(OWN_SCOPE)} ${newest}`
    : sql`select found.* from ${await slotsOf(view, wanted, before)} as slot, lateral (
        select * from results where scope_id = slot.scope_id and ran_at >= slot.bucket
          and ran_at < slot.until and ${matching} ${newest}
      ) as found ${newest}`;
  return withTests(
    view,
    (await readResults(view, page)).map(({ result }) => result),
  );
}
