// All that is deleted for its age. docs/limits.md says the same for users, and what is kept on purpose.
import { type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { invitations, passwordResets } from "@/db/schema/accounts";
import { resolvedSteps } from "@/db/schema/browser";
import { caseBatches, testCases } from "@/db/schema/cases";
import { requestWindows, throttles, tokens, usedSignatures } from "@/db/schema/connections";
import { oauthClients, oauthVouchers } from "@/db/schema/oauth";
import { planExecutions } from "@/db/schema/plans";
import { relayedProgress } from "@/db/schema/progress";
import { runs } from "@/db/schema/runs";
import { workspaces } from "@/db/schema/tenants";
import { events } from "@/db/schema/triggers";
import { inBatches } from "./in-batches";

interface Rule {
  table: PgTable;
  batch: number;
  /** Locks the next batch, and selects each row's `ctid`. */
  due: SQL;
}

const BATCH = 500;

const where = (table: PgTable, condition: SQL, batch = BATCH): Rule => ({
  table,
  batch,
  due: sql`select ctid from ${table} where ${condition} limit ${batch} for update skip locked`,
});

/** For a condition on the workspace's own retention. Each workspace is one short walk along an index. */
function inEachWorkspace(table: PgTable, condition: SQL, order: SQL, batch = BATCH): Rule {
  const { due } = where(table, sql`workspace_id = ${workspaces.id} and ${condition} order by ${order}`, batch);
  return { table, batch, due: sql`select place from ${workspaces}, lateral (${due}) old (place) limit ${batch}` };
}

const keptFrom = sql`now() - make_interval(days => ${workspaces.runRetentionDays})`;

/** A version 7 ID starts with its time, so the primary key finds a workspace's old rows. */
const hasOldId = sql`id < (lpad(to_hex((extract(epoch from ${keptFrom}) * 1000)::bigint), 12, '0') || repeat('0', 20))::uuid`;

const EXPIRING = [tokens, oauthVouchers, oauthClients, usedSignatures, throttles, invitations, passwordResets];

/** What hangs on a row by a foreign key goes with it. */
export const RETENTION: Rule[] = [
  ...EXPIRING.map((table) => where(table, sql`expires_at < now()`)),
  where(requestWindows, sql`started_at < now() - interval '1 hour'`),
  // Once a lease has ended, the run's trace tells all of it.
  where(
    relayedProgress,
    sql`not exists (select from ${runs} where (${runs.workspaceId}, ${runs.id}, ${runs.leaseId})
      = (${relayedProgress.workspaceId}, ${relayedProgress.runId}, ${relayedProgress.leaseId}))`,
  ),
  where(
    resolvedSteps,
    sql`(workspace_id, case_id) in (select workspace_id, id from ${testCases} where deleted_at is not null)`,
  ),
  inEachWorkspace(caseBatches, sql`${hasOldId} and lease_until is null`, sql`id`),
  inEachWorkspace(events, hasOldId, sql`id`),
  // One at a time, because each takes all its results and their evidence along.
  inEachWorkspace(planExecutions, sql`ended_at < ${keptFrom}`, sql`ended_at`, 1),
  inEachWorkspace(runs, sql`${hasOldId} and status not in ('queued', 'running', 'waiting_approval')`, sql`id`),
];

/** Workers share the work, because each skips what another has locked. */
export function deleteExpired(stopping?: AbortSignal) {
  const deletions = RETENTION.map(({ table, due, batch }) => ({
    statement: sql`delete from ${table} where ctid = any (array(${due}))`,
    full: batch,
  }));
  return inBatches(deletions, stopping);
}
