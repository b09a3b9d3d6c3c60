import { readFileSync } from "node:fs";
import { getTableName, sql } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import { afterAll, beforeAll, expect, test } from "vitest";
import { systemDb } from "@/db/client";
import { queueOn } from "@/db/queue";
import { checkpoint } from "@/lib/jobs/embedded-upkeep";
import { deleteExpired, RETENTION } from "@/lib/jobs/retention";
import { freshKey } from "../support/client";
import { openDashboard, rest } from "../support/dashboard";
import { serverUrl } from "../support/database";
import { chain } from "../support/workflows";

let dashboard;
beforeAll(async () => {
  dashboard = await openDashboard();
});
afterAll(() => dashboard.close());

const query = (text) => systemDb().execute(sql.raw(text));
const count = async (rows) => (await query(`select from ${rows}`)).length;
const idAged = (days) => uuid({ msecs: Math.round(Date.now() - days * 86_400_000) });

/** The tables that nothing empties, by the row of docs/limits.md that tells users so. */
const KEPT = {
  "The activity log": "activity",
  "Results and verdicts": "results case_results tests result_scopes failure_causes failing_spells uploads",
  "Counts behind charts":
    "run_rollups run_tallies outcome_tallies failure_tallies flake_tallies usage usage_tallies counters",
  "Workflows, forms and cases": "workflows revisions triggers publications weakenings forms form_revisions test_cases",
  Connections: "connections signing_keys",
  "Items that a poll": "seen_items",
  "Settings, secrets": `workspaces memberships models secrets data_stores store_rows workspace_versions test_suites
    test_plans test_notes quarantines quality_reviews quality_decisions weekly_summaries`,
  Accounts: "users passwords identities",
};

test("every table is emptied by retention, or kept on purpose and documented so", async () => {
  const removed = new Set(RETENTION.map(({ table }) => getTableName(table)));
  const cascades = await query(
    "select conrelid::regclass::text as child, confrelid::regclass::text as parent from pg_constraint where confdeltype = 'c'",
  );
  for (const table of removed) for (const { child, parent } of cascades) if (parent === table) removed.add(child);
  const kept = Object.values(KEPT).flatMap((names) => names.split(/\s+/));
  const tables = await query("select tablename from pg_tables where schemaname = 'public'");
  expect([...removed, ...kept].sort()).toEqual(tables.map(({ tablename }) => tablename).sort());
  const [, documented] = readFileSync("docs/limits.md", "utf8").split("| Kept |");
  for (const row of Object.keys(KEPT)) expect(documented).toContain(`| ${row}`);
});

test("runs go once they outlive their own workspace's retention, unless they have not ended", async () => {
  const [brief, usual] = [dashboard.workspace().owner, dashboard.workspace().owner];
  await brief.call("update_safeguards", { runRetentionDays: 7 });
  await expect(brief.call("update_safeguards", { runRetentionDays: 6 })).rejects.toMatchObject({
    code: "INVALID_INPUT",
  });
  const cases = [
    { owner: brief, days: 6.9, kept: true },
    { owner: brief, days: 7.1, kept: false },
    { owner: brief, days: 30, status: "waiting_approval", kept: true },
    { owner: usual, days: 89, kept: true },
    { owner: usual, days: 91, kept: false },
  ].map((entry) => ({ ...entry, id: idAged(entry.days) }));
  for (const { owner, id, status = "succeeded" } of cases) {
    const { workflowId } = await owner.call("create_workflow", { definition: chain() });
    const { executionId } = await owner.call("run_workflow_test", { workflowId, writeMode: "preview", ...freshKey() });
    await query(`update runs set id = '${id}', status = '${status}' where id = '${executionId}'`);
    // One row of progress under the run's lease, and one under a lease that has ended.
    await query(`update runs set lease_id = id where id = '${id}'`);
    await query(`insert into relayed_progress select workspace_id, id, unnest(array[id, gen_random_uuid()]), 0, '[]'
      from runs where id = '${id}'`);
  }
  await deleteExpired();
  const kept = cases.filter(({ kept }) => kept).map(({ id }) => ({ id }));
  kept.sort((a, b) => a.id.localeCompare(b.id));
  expect([...(await query("select id from runs order by id"))]).toEqual(kept);
  expect([...(await query("select lease_id as id from relayed_progress order by id"))]).toEqual(kept);
  expect(await count("activity where action = 'runs.started'")).toBe(cases.length);
});

test("a backlog of many batches goes in one sweep, which a shutdown cuts short", async () => {
  const { teamId } = dashboard.workspace();
  const rows = [...Array(1200).fill(91), 89].map((days) => `('${teamId}', '${idAged(days)}', 'signal', '{}')`);
  await query(`insert into events (workspace_id, id, type, data) values ${rows}`);
  await deleteExpired(AbortSignal.abort());
  expect(await count("events")).toBe(1201);
  await deleteExpired();
  expect(await count("events")).toBe(1);
});

test("what has expired goes, and what has not stays", async () => {
  const { teamId, owner, member } = dashboard.workspace();
  const caseIds = [];
  for (const [person, name] of [
    [owner, "old"],
    [member, "new"],
  ]) {
    const expiresAt = `now() ${name === "old" ? "-" : "+"} interval '1 minute'`;
    await rest(person.token, "list_teams");
    await owner.call("create_invitation", { email: `${name}@example.com` });
    await query(`update invitations set expires_at = ${expiresAt} where email = '${name}@example.com'`);
    await query(`insert into password_resets values ('${name}', '${person.userId}', ${expiresAt})`);
    await query(`insert into used_signatures values ('${name}', ${expiresAt})`);
    await query(`insert into throttles values ('${name}', 1, ${expiresAt})`);
    const requests = [{ url: "/sample" }];
    const { id } = await owner.call("create_test_case", { type: "API_TESTCASE", name, requests });
    await query(`insert into resolved_steps values ('${teamId}', ${id}, '${name}', '{}')`);
    caseIds.push(id);
    if (name === "old") await query("update request_windows set started_at = now() - interval '61 minutes'");
  }
  await owner.call("delete_test_case", { caseId: caseIds[0] });
  await deleteExpired();
  const left = await query(`select split_part(email, '@', 1) as name from invitations
    union all select hash from password_resets union all select signature from used_signatures
    union all select key from throttles where key in ('old', 'new') union all select fingerprint from resolved_steps`);
  expect(left.map(({ name }) => name)).toEqual(Array(5).fill("new"));
  expect(await count("request_windows")).toBe(1);
});

test("jobs leave the queue's tables after they end", async () => {
  const queue = queueOn(systemDb().$client);
  await query(`insert into pgboss.job (name, state, completed_on)
    select 'schedule-tick', unnest('{completed,failed}'::pgboss.job_state[]), now() - interval '11 minutes'`);
  await queue.maintain();
  expect([await count("pgboss.job where completed_on is not null"), await count("pgboss.archive")]).toEqual([0, 2]);
  await query("update pgboss.archive set archived_on = archived_on - interval '61 minutes'");
  await queue.maintain();
  expect(await count("pgboss.archive")).toBe(0);
});

test.runIf(!serverUrl)("a checkpoint lets the embedded database reuse its write-ahead log", async () => {
  const [{ written }] = await query("select pg_current_wal_lsn() as written");
  const stillNeeded = () => count(`pg_control_checkpoint() where redo_lsn < '${written}'`);
  expect(await stillNeeded()).toBe(1);
  await checkpoint();
  expect(await stillNeeded()).toBe(0);
});
