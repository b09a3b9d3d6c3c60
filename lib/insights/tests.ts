import { and, eq, gte, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { quarantines, resultScopes, tests } from "@/db/schema/results";
import type { Seat } from "@/lib/access/seat";
import { today } from "@/lib/days";
import { notFound } from "@/lib/errors";
import { keys, type Ranking, rowsOf } from "./rows";
import { within } from "./spans";
import { OWN_SCOPE, scopeSeenBy, type View } from "./view";

export const quarantineSchema = z.object({
  owner: z.string(),
  reason: z.string(),
  until: z.string().describe("Its last day."),
});

export const testSchema = z.object({
  testId: z.string(),
  source: z.string(),
  suite: z.string(),
  className: z.string(),
  name: z.string(),
  parameters: z.string(),
  browser: z.string(),
  workflowId: z.string().nullable(),
  caseId: z.number().nullable(),
  owner: z.string().nullable(),
  quarantine: quarantineSchema.nullable(),
});
export type Test = z.infer<typeof testSchema>;

export const testOwner = sql<string | null>`coalesce(${tests.owner}, ${tests.reportedOwner})`;

/** Joins a test to its quarantine, until that has run out. */
const quarantineInForce = (seat: Seat) =>
  and(
    eq(quarantines.workspaceId, tests.workspaceId),
    eq(quarantines.testId, tests.id),
    gte(quarantines.until, today(seat.workspace.timeZone)),
  );

export function selectTests(tx: Transaction, seat: Seat, condition: SQL | undefined) {
  const { id: testId, className, name, parameters, caseId } = tests;
  const { source, suite, browser, workflowId } = resultScopes;
  const quarantine = { owner: quarantines.owner, reason: quarantines.reason, until: quarantines.until };
  return tx
    .select({
      testId,
      source,
      suite,
      className,
      name,
      parameters,
      browser,
      workflowId,
      caseId,
      owner: testOwner,
      quarantine,
    })
    .from(tests)
    .innerJoin(resultScopes, and(eq(resultScopes.workspaceId, tests.workspaceId), eq(resultScopes.id, tests.scopeId)))
    .leftJoin(quarantines, quarantineInForce(seat))
    .where(and(scopeSeenBy(seat), condition));
}

export async function findTest(tx: Transaction, seat: Seat, testId: string): Promise<Test> {
  const [test] = await selectTests(tx, seat, eq(tests.id, testId));
  if (!test) throw notFound("test", testId, "list_test_results");
  return test;
}

/** By case: the quarantine of each that has one. A case runs in no browser to meet the publish gate. */
export async function quarantinedCases(tx: Transaction, seat: Seat, caseIds: number[]) {
  const held = and(inArray(tests.caseId, caseIds), eq(resultScopes.browser, ""), isNotNull(quarantines.testId));
  const found = caseIds.length > 0 ? await selectTests(tx, seat, held) : [];
  return new Map(found.map(({ caseId, quarantine }) => [caseId, quarantine]));
}

export const testTarget = ({ testId, name }: Test) => ({ type: "test", id: testId, name });

type OfTest = { testId: string };

/** Gives each row the fields of its test. */
export async function withTests<Row extends OfTest>({ tx, seat }: Pick<View, "tx" | "seat">, rows: Row[]) {
  if (rows.length === 0) return [];
  const found = await selectTests(tx, seat, sql`${tests.id} = any(${keys(rows.map(({ testId }) => testId))})`);
  const byId = new Map<string, Test>(found.map((test) => [test.testId, test]));
  return rows.flatMap((row) => {
    const test = byId.get(row.testId);
    return test ? { ...test, ...row } : [];
  });
}

export const described = async <Row extends OfTest>(view: View, { count, items }: Ranking<Row>) => ({
  count,
  items: await withTests(view, items),
});

export const recordShape = {
  runs: z.number().describe("Its results in the period that count toward the pass rate."),
  failures: z.number(),
};

/** Counts each test's results in the period. With `everywhere`, both those of the main line and work in progress. */
export async function withRecords<Row extends OfTest>(view: View, rows: Row[], { everywhere = false } = {}) {
  if (rows.length === 0) return [];
  const records = await rowsOf<{ runs: number; failures: number }>(
    view.tx,
    sql`select runs, failures from unnest(${keys(rows.map(({ testId }) => testId))}) with ordinality as test (id, place),
      lateral (
        select count(*)::int as runs, count(*) filter (where outcome <> 'passed')::int as failures from results
        where test_id = test.id and ${within(sql`ran_at`, view)} and outcome not in ('skipped', 'notAsserted')
          and (${everywhere} or work_in_progress = ${view.workInProgress}) and ${view.covers(OWN_SCOPE)}
      ) as record order by place`,
  );
  return rows.map((row, index) => ({ runs: 0, failures: 0, ...records[index], ...row }));
}

/** The columns of `tests` that say when one first and last ran, on the view's line. */
export const ranAtOf = ({ workInProgress }: View) =>
  workInProgress
    ? { first: sql`tests.first_in_progress_at`, last: sql`tests.last_in_progress_at` }
    : { first: sql`tests.first_ran_at`, last: sql`tests.last_ran_at` };
