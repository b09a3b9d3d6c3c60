import { sql } from "drizzle-orm";
import { NIL } from "uuid";
import { journal, runRollups, runs } from "@/db/schema/runs";
import { statement } from "@/db/statements";
import { batchInWorkspace } from "@/db/workspace";
import type { Verdict } from "@/lib/cases/judge";
import { resultOf } from "@/lib/cases/results";
import { wakeQueue } from "@/lib/jobs/queue";
import { announceFailure, firesErrorTriggers } from "@/lib/triggers/failures";
import { endTogether } from "./end-together";
import { evidenceOf } from "./evidence";
import { keepsJournal } from "./last-failures";
import { LeaseLost } from "./lease";
import type { Run } from "./run";

const { placeholder } = sql;

type Values = Pick<Run, "workspaceId" | "id" | "leaseId" | "status" | "durationMs"> & {
  failure: string | null;
  trace: string | null;
  evidence: string;
  resumesAt: string | null;
};

const endRun = statement<Values>(sql`
  with ended as (
    update ${runs}
    set status = coalesce(case when ${placeholder("status")}::text in ('waiting_approval', 'queued') then stop_reason end, ${placeholder("status")}),
      duration_ms = ${placeholder("durationMs")}, failure = ${placeholder("failure")},
      trace = ${placeholder("trace")}, lease_id = null,
      lease_until = case when stop_reason is null then ${placeholder("resumesAt")}::text::timestamptz end,
      evidence = string_to_array(${placeholder("evidence")}, ' ')
    where workspace_id = ${placeholder("workspaceId")} and id = ${placeholder("id")} and lease_id = ${placeholder("leaseId")}
    returning workspace_id, id, created_at, workflow_id, connection_id, kind, status
  ), counted as (
    insert into ${runRollups} (workspace_id, bucket, workflow_id, connection_id, kind, status, shard, runs)
    select workspace_id, date_bin('15 minutes', created_at, 'epoch'), workflow_id, coalesce(connection_id, ${NIL}), kind, status,
      pg_backend_pid() % 32, 1
    from ended where status not in ('waiting_approval', 'queued') and kind <> 'case_test'
    on conflict on constraint run_rollups_key do update set runs = run_rollups.runs + 1
  )
  select status from ended`);

const dropJournal = statement<Pick<Run, "workspaceId" | "id">>(sql`
  delete from ${journal} using ${runs}
  where runs.workspace_id = ${placeholder("workspaceId")} and runs.id = ${placeholder("id")} and runs.lease_id is null
    and runs.status not in ('waiting_approval', 'queued') and journal.workspace_id = runs.workspace_id and run_id = runs.id`);

/**
 * Stores how a run ended or parked, counts it in the rollups and frees its slot, in one durable round trip.
 * A test case's run gets its result row instead of a place in the rollups. A plan records its own, after any retries.
 * Resolves to its status: a run that was cancelled just as it parked ends instead.
 */
export async function finishRun(run: Run, { journaled }: { journaled: boolean }, verdict?: Verdict) {
  const { workspaceId, id, leaseId, status, durationMs } = run;
  const text = (value: object | null) => value && JSON.stringify(value);
  const ending = endRun({
    workspaceId,
    id,
    leaseId,
    status,
    durationMs,
    failure: text(run.failure),
    trace: text(run.trace),
    evidence: evidenceOf(run.start, run.trace).join(" "),
    resumesAt: (status === "queued" && run.leaseUntil?.toISOString()) || null,
  });
  const announced = firesErrorTriggers(run) && (await announceFailure(run));
  const statements = journaled && !keepsJournal(run) ? [ending, dropJournal(run)] : [ending];
  const [[ended] = []] =
    run.testCase && run.batchId
      ? await endTogether(workspaceId, resultOf(run, run.testCase, verdict), statements)
      : await batchInWorkspace(workspaceId, statements);
  if (!ended) throw new LeaseLost();
  if (announced) wakeQueue();
  return ended.status as Run["status"];
}
