// A long past, made by copying the rows that a few real calls left.
import { sql } from "drizzle-orm";

/** Within the default retention, with days to spare for a database that is kept. */
const SPAN_DAYS = 80;

const timeOf = (count) => `now() - n * interval '${SPAN_DAYS} days' / ${count}`;
const idOf = (count) =>
  `(lpad(to_hex((extract(epoch from ${timeOf(count)}) * 1000)::bigint), 12, '0') || '7' || substr(md5(random()::text), 1, 19))::uuid`;

/** Stores `count` copies of each row that `where` picks, oldest first. In `changes`, `n` counts back from the newest. */
async function copy(db, table, where, count, changes) {
  const columns = await db.execute(
    sql`select attname from pg_attribute where attrelid = ${table}::regclass and attnum > 0 and not attisdropped order by attnum`,
  );
  const values = columns.map(({ attname }) => changes[attname] ?? `"${attname}"`);
  await db.execute(
    sql.raw(`with originals as materialized (select * from ${table} where ${where})
      insert into ${table} select ${values.join()} from generate_series(${count}, 1, -1) n, lateral (select * from originals where n > 0 offset 0) o`),
  );
}

/** Half of the runs are the first workflow's, and the rest are spread evenly. Each has its activity entry. */
export async function seedRuns(db, { teamId, workflowIds, executionId }, count) {
  const ours = `workspace_id = '${teamId}'`;
  const spread = `case when hashint4(n) & 1 = 0 then 1 else abs(hashint4(n) / 2) % ${workflowIds.length} + 1 end`;
  const workflowId = `('{${workflowIds.join()}}'::uuid[])[${spread}]`;
  await copy(db, "runs", `${ours} and id = '${executionId}'`, count, {
    id: idOf(count),
    workflow_id: workflowId,
    created_at: timeOf(count),
    idempotency_key: "n::text",
    status: "case when n % 20 = 0 then 'failed' else status end",
  });
  await copy(db, "activity", `${ours} and tool = 'run_workflow_test'`, count, {
    id: idOf(count),
    at: timeOf(count),
    target: `replace(target, '${workflowIds[0]}', ${workflowId}::text)`,
    outcome: "case when n % 50 = 0 then 'refused' else outcome end",
  });
  await db.execute(sql`
    insert into run_rollups (workspace_id, bucket, workflow_id, connection_id, kind, status, shard, runs)
    select workspace_id, date_bin('15 minutes', created_at, 'epoch'), workflow_id, connection_id, kind, status, 100 + abs(hashtext(id::text) % 10), count(*)
    from runs where workspace_id = ${teamId} and id < ${executionId} and batch_id is null group by 1, 2, 3, 4, 5, 6, 7 order by 2`);
}

/** Every case has been run this many `times`. */
export const seedVerdicts = (db, { teamId }, times) =>
  copy(db, "case_results", `workspace_id = '${teamId}'`, times, {
    id: idOf(times),
    ran_at: timeOf(times),
    batch_id: "md5(batch_id::text || n)::uuid",
  });

/** The workspace's one execution of a plan of 20 cases has happened this many `times` more. */
export async function seedExecutions(db, { teamId }, times) {
  const [ours, number, time] = [`workspace_id = '${teamId}'`, `(${times} + 1 - n)`, timeOf(times)];
  const when = { created_at: time, started_at: time, touched_at: time, ended_at: time };
  await copy(db, "plan_executions", ours, times, { ...when, id: `id + ${number}` });
  await copy(db, "plan_results", ours, times, {
    ...when,
    id: `id + 20 * ${number}`,
    execution_id: `execution_id + ${number}`,
    record_id: "null",
  });
  await db.execute(sql`
    update counters set last = last * ${times + 1} where workspace_id = ${teamId} and name in ('executions', 'results')`);
}
