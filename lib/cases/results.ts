import { and, desc, eq, getTableColumns, type SQL, sql, type SQLWrapper } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testCases } from "@/db/schema/cases";
import { testResults } from "@/db/schema/results";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import { statement } from "@/db/statements";
import { LIMITS } from "@/lib/limits";
import type { Run } from "@/lib/runs/run";
import { erroredBy, type Verdict } from "./judge";
import type { CaseUnderTest } from "./spec";

export type TestResult = typeof testResults.$inferSelect;

/** The `source` of the results of Greenroom's own test cases. */
export const CASES_SOURCE = "greenroom";

const { placeholder: value } = sql;

// It comes before the run's ending and under the same lease, so a run has one result, and only once it has ended.
const insertResult = statement(sql`
  insert into ${testResults} (workspace_id, id, test_key, source, ran_at, user_id, connection_id, actor, batch_id, case_id,
    workflow_id, revision, read_store, suite, name, case_version, work_in_progress, duration_ms, outcome, cause, message,
    mismatch_count, mismatches, reach, called)
  select workspace_id, id, 'case:' || case_id, ${CASES_SOURCE}, created_at, user_id, connection_id, actor, batch_id, case_id,
    workflow_id, revision, read_store, ${value("suite")}, ${value("name")}, ${value("version")}, ${value("draft")},
    ${value("durationMs")}, ${value("outcome")}, ${value("cause")}, ${value("message")},
    ${value("mismatchCount")}, ${value("mismatches")}, ${value("reach")}, string_to_array(${value("called")}, ' ')
  from (
    select * from ${runs}
    where workspace_id = ${value("workspaceId")} and id = ${value("id")} and lease_id = ${value("leaseId")}
    for no key update offset 0
  ) as run
  where stop_reason is not null or not ${value("parked")}`);

/** For a run that was not judged. One that parks gets this only if it was cancelled at that very moment. */
export function cutShort({ status, failure }: Run): Verdict {
  if (failure) return erroredBy(failure);
  return status === "timeout"
    ? { outcome: "failed", cause: "TIMEOUT", message: `The run did not end within ${LIMITS.runSeconds} seconds.` }
    : { outcome: "incomplete", cause: "CANCELLED", message: "The run was cancelled." };
}

export function resultStatement(run: Run, testCase: CaseUnderTest, verdict = cutShort(run)) {
  const text = (json: unknown) => (json === undefined ? null : JSON.stringify(json));
  return insertResult({
    workspaceId: run.workspaceId,
    id: run.id,
    leaseId: run.leaseId,
    parked: run.status === "waiting_approval",
    suite: testCase.workflowName,
    name: testCase.name,
    version: testCase.version,
    draft: !testCase.live,
    durationMs: run.durationMs,
    outcome: verdict.outcome,
    cause: verdict.cause ?? null,
    message: text(verdict.message),
    mismatchCount: verdict.mismatchCount ?? 0,
    mismatches: text(verdict.mismatches),
    reach: text(verdict.reach),
    called: verdict.called?.size ? [...verdict.called].map((pair) => pair.join("@")).join(" ") : null,
  });
}

/** A lateral subquery for each row of `testCases`: its newest result, of those that meet `condition`. */
export const latestResult = (tx: Transaction, condition?: SQL) =>
  tx
    .select(getTableColumns(testResults))
    .from(testResults)
    .where(and(eq(testResults.workspaceId, testCases.workspaceId), eq(testResults.caseId, testCases.id), condition))
    .orderBy(desc(testResults.id))
    .limit(1)
    .as("latest");

/** The same for one revision of the case's workflow. */
export const latestResultOn = (tx: Transaction, revision: number) =>
  latestResult(tx, and(eq(testResults.workflowId, testCases.workflowId), eq(testResults.revision, revision)));

/** Whether a workflow that the result's run called would now be called at another revision, or has gone. */
export const calledChanged = (result: { called: SQLWrapper }) => sql<boolean>`exists (
  select from unnest(${result.called}) as was where not exists (
    select from ${workflows} as callee
    where callee.workspace_id = ${testCases.workspaceId} and callee.id = split_part(was, '@', 1)::uuid
      and callee.deleted_at is null and coalesce(callee.live_revision, callee.revision) = split_part(was, '@', 2)::int))`;
