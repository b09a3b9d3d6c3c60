// The lists and their pages, in a workspace with a thousand rows and in one with a million.
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { addDays, today } from "@/lib/days";
import { launchBrowser, signedIn } from "../support/browser";
import { startGreenroom, withDatabase } from "../support/greenroom";
import { chain, saveAndRun, set } from "../support/workflows";
import { measure, ratio } from "./measure";

const SIZES = [1000, 1_000_000];
const SPAN_DAYS = 80;

/** Copies a workspace's one run and its entry `count` times, back through time. The other fields stay as they are. */
async function multiply(db, teamId, count) {
  const time = `now() - n * interval '${SPAN_DAYS} days' / ${count}`;
  const id = `(lpad(to_hex((extract(epoch from ${time}) * 1000)::bigint), 12, '0') || '7' || substr(md5(random()::text), 1, 19))::uuid`;
  async function copy(table, where, changes) {
    const names = (
      await db.execute(sql`select attname from pg_attribute where attrelid = ${table}::regclass and attnum > 0`)
    ).map(({ attname }) => attname);
    const values = names.map((name) => changes[name] ?? `"${name}"`);
    await db.execute(
      sql.raw(
        `insert into ${table} select ${values.join()} from ${table}, generate_series(${count}, 1, -1) n where workspace_id = '${teamId}' and ${where}`,
      ),
    );
  }
  await copy("runs", "true", {
    id,
    created_at: time,
    idempotency_key: "n::text",
    status: "case when n % 20 = 0 then 'failed' else status end",
  });
  await copy("activity", "action = 'runs.started'", {
    id,
    at: time,
    outcome: "case when n % 50 = 0 then 'refused' else outcome end",
  });
  await db.execute(sql`
    insert into run_rollups (workspace_id, bucket, workflow_id, connection_id, kind, status, shard, runs)
    select workspace_id, date_bin('15 minutes', created_at, 'epoch'), workflow_id, connection_id, kind, status, 100 + abs(hashtext(id::text) % 10), count(*)
    from runs where workspace_id = ${teamId} group by 1, 2, 3, 4, 5, 6, 7`);
}

function readsOf({ teamId, admin, people, builder }, page) {
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  const tool = (name, args) => () => admin.rest(name, args);
  const open = (path) => async () => expect((await page.request.get(`/w/${teamId}${path}`)).status()).toBe(200);
  return {
    list_activity: tool("list_activity"),
    "  refused": tool("list_activity", { outcome: "refused" }),
    "  a rare action": tool("list_activity", { action: "workspaces.created" }),
    "  a person with no entries": tool("list_activity", { userId: people.viewer.userId }),
    "  a connection's refusals, long ago": tool("list_activity", {
      connectionId: builder.connectionId,
      outcome: "refused",
      to: daysAgo(60),
    }),
    "  filters that never meet": tool("list_activity", {
      connectionId: people.owner.connectionId,
      action: "runs.started",
    }),
    list_workflow_executions: tool("list_workflow_executions"),
    "  failed, long ago": tool("list_workflow_executions", { status: "failed", to: daysAgo(60) }),
    "  a mode with no runs": tool("list_workflow_executions", { writeMode: "execute" }),
    "  a connection with no runs": tool("list_workflow_executions", { connectionId: people.viewer.connectionId }),
    "get_run_counts, 90 days": tool("get_run_counts", { from: addDays(today("UTC"), -89), to: today("UTC") }),
    get_usage: tool("get_usage"),
    describe_connection: tool("describe_connection", { connectionId: builder.connectionId }),
    "Activity page": open("/activity"),
    "Activity page, refused": open("/activity?outcome=refused"),
    "Runs page": open("/runs"),
    "Overview page": open(""),
  };
}

test("history", async () => {
  const [greenroom, browser] = await Promise.all([startGreenroom(), launchBrowser()]);
  onTestFinished(() => Promise.all([greenroom.stop(), browser.close()]));
  const workspaces = SIZES.map(() => greenroom.workspace());
  for (const workspace of workspaces) {
    await workspace.admin.rest("update_safeguards", { requestsPerMinute: 1_000_000 });
    workspace.builder = await workspace.connect("build");
    await saveAndRun(workspace.builder, chain(set({ sample: true })));
  }
  await greenroom.stop("SIGTERM");
  await withDatabase(greenroom.database, async (db) => {
    for (const [index, { teamId }] of workspaces.entries()) await multiply(db, teamId, SIZES[index]);
    await db.execute(sql`vacuum (analyze)`);
  });
  await greenroom.start();

  const [small, large] = await Promise.all(
    workspaces.map(async (workspace) =>
      readsOf(workspace, await signedIn(browser, greenroom.url, workspace.people.owner)),
    ),
  );
  const rows = {};
  for (const name of Object.keys(small)) {
    const [few, many] = [await measure(small[name]), await measure(large[name])];
    rows[name] = { "p95 ms, a thousand": few.p95, "p95 ms, a million": many.p95, ratio: ratio(many.p95, few.p95) };
  }
  console.table(rows);
});
