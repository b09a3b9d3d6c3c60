import { sql } from "drizzle-orm";
import { systemDb } from "@/db/client";
import { caseBatches } from "@/db/schema/cases";
import { runs } from "@/db/schema/runs";
import { workspaces } from "@/db/schema/tenants";
import { events } from "@/db/schema/triggers";

/** Small enough that no statement holds up the embedded database's one connection for long. */
const BATCH = 500;
const MOST_BATCHES = 200;

/** A version 7 ID starts with its time, so the primary key finds a workspace's old runs. */
const firstKeptId = sql`(lpad(to_hex((extract(epoch from now() - make_interval(days => ${workspaces.runRetentionDays})) * 1000)::bigint), 12, '0') || repeat('0', 20))::uuid`;

/** Deletes the runs, batches and events that have ended and outlived their workspace's retention. Rollups, results and activity stay. */
export async function deleteOldRuns() {
  await systemDb().execute(sql`
    delete from ${caseBatches} using ${workspaces}
    where ${caseBatches.workspaceId} = ${workspaces.id} and ${caseBatches.id} < ${firstKeptId} and ${caseBatches.leaseUntil} is null`);
  await systemDb().execute(sql`
    delete from ${events} using ${workspaces} where ${events.workspaceId} = ${workspaces.id} and ${events.id} < ${firstKeptId}`);
  for (let batch = 0; batch < MOST_BATCHES; batch++) {
    const deleted = await systemDb().execute(sql`
      delete from ${runs} where (workspace_id, id) in (
        select old.workspace_id, old.id from ${workspaces}, lateral (
          select workspace_id, id from ${runs}
          where workspace_id = ${workspaces.id} and id < ${firstKeptId} and status not in ('queued', 'running', 'waiting_approval')
          order by id limit ${BATCH} for update skip locked
        ) old limit ${BATCH})`);
    if (deleted.count < BATCH) return;
  }
}
