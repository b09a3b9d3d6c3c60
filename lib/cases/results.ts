import { and, desc, eq, getTableColumns, type SQL, sql, type SQLWrapper } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { testCases } from "@/db/schema/cases";
import { caseResults } from "@/db/schema/case-results";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import { statement } from "@/db/statements";
import { CASES_SOURCE, rowMaker } from "@/lib/insights/result-row";
import { LIMITS } from "@/lib/limits";
import type { Run } from "@/lib/runs/run";
import { erroredBy, type Verdict } from "./judge";
import type { CaseUnderTest } from "./spec";

export type CaseResult = typeof caseResults.$inferSelect;

const { placeholder: value } = sql;

// It comes before the run's ending and under the same lease, so a run has one result, and only once it has ended.
const insertResult = statement(sql`
  insert into ${caseResults} (workspace_id, id, ran_at, user_id, connection_id, actor, batch_id, case_id,
    workflow_id, revision, read_store, case_version, work_in_progress, duration_ms, outcome, cause, message,
    mismatch_count, mismatches, reach, called)
  select workspace_id, id, created_at, user_id, connection_id, actor, batch_id, case_id,
    workflow_id, revision, read_store, ${value("version")}, ${value("draft")},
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

// Only a verdict that this commit has stored is counted: its run may have parked, or passed to another holder.
const countResults = statement<{ rows: string }>(sql`
  select record_results(array(
    select judged from json_populate_recordset(null::new_result, ${value("rows")}::text::json) as judged
    where (select xmin from ${caseResults} where workspace_id = current_workspace() and id = judged.run_id)
      = pg_current_xact_id()::xid))`);

/** Ends a commit of verdicts, and takes the `row` of each to the charts at once. */
export const countStatement = (rows: object[]) => countResults({ rows: JSON.stringify(rows) });

/** The statement that stores a run's verdict, and its row for `countStatement`. */
export function resultOf(run: Run, testCase: CaseUnderTest, verdict = cutShort(run)) {
  const called = [...(verdict.called ?? [])].map((pair) => pair.join("@"));
  const { workflowId, revision, caseId, durationMs, readStore } = run;
  const { outcome, cause, message } = verdict;
  const test = { source: CASES_SOURCE, suite: testCase.workflowName, name: testCase.name, workflowId, caseId };
  const tested = { revision, caseVersion: testCase.version, called };
  const ran = { runId: run.id, ranAt: run.createdAt, durationMs, readStore, outcome, cause, message };
  return {
    row: rowMaker(run.workspaceId, run.actor)({ ...test, ...tested, ...ran }, !testCase.live),
    statement: verdictStatement(run, testCase, verdict, called),
  };
}

function verdictStatement(run: Run, testCase: CaseUnderTest, verdict: Verdict, called: string[]) {
  const text = (json: unknown) => (json === undefined ? null : JSON.stringify(json));
  return insertResult({
    workspaceId: run.workspaceId,
    id: run.id,
    leaseId: run.leaseId,
    parked: run.status === "waiting_approval",
    version: testCase.version,
    draft: !testCase.live,
    durationMs: run.durationMs,
    outcome: verdict.outcome,
    cause: verdict.cause ?? null,
    message: text(verdict.message),
    mismatchCount: verdict.mismatchCount ?? 0,
    mismatches: text(verdict.mismatches),
    reach: text(verdict.reach),
    called: called.join(" ") || null,
  });
}

/** A lateral subquery for each row of `testCases`: its newest result, of those that meet `condition`. */
export const latestResult = (tx: Transaction, condition?: SQL) =>
  tx
    .select(getTableColumns(caseResults))
    .from(caseResults)
    .where(and(eq(caseResults.workspaceId, testCases.workspaceId), eq(caseResults.caseId, testCases.id), condition))
    .orderBy(desc(caseResults.id))
    .limit(1)
    .as("latest");

/** The same for one revision of the case's workflow. */
export const latestResultOn = (tx: Transaction, revision: number) =>
  latestResult(tx, and(eq(caseResults.workflowId, testCases.workflowId), eq(caseResults.revision, revision)));

/** Whether a workflow that the result's run called would now be called at another revision, or has gone. */
export const calledChanged = (result: { called: SQLWrapper }) => sql<boolean>`exists (
  select from unnest(${result.called}) as was where not exists (
    select from ${workflows} as callee
    where callee.workspace_id = ${testCases.workspaceId} and callee.id = split_part(was, '@', 1)::uuid
      and callee.deleted_at is null and coalesce(callee.live_revision, callee.revision) = split_part(was, '@', 2)::int))`;
