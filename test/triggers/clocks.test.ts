// Live runs that time starts or resumes.
import { createServer } from "node:http";
import { sql } from "drizzle-orm";
import postgres from "postgres";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CREDENTIAL, listen } from "../integrations/support";
import { approveAll } from "../support/as-person";
import { clientFor } from "../support/client";
import { noServer, serverUrl } from "../support/database";
import { startGreenroom, testDatabase, withDatabase } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, post, save } from "../support/workflows";
import { moveTicks, publish, reaches, triggered } from "./support";

let greenroom, service, feed, source, admin, people;
let items = [];
beforeAll(async () => {
  service = await startService();
  feed = createServer((_, response) =>
    response.setHeader("content-type", "application/json").end(JSON.stringify({ items })),
  );
  source = await listen(feed);
  const allowHosts = [service.host, source.host, ...(serverUrl ? [new URL(serverUrl).hostname] : [])];
  greenroom = await startGreenroom({ allowHosts });
  ({ admin, people } = greenroom.workspace());
  await admin.rest("update_safeguards", { requestsPerMinute: 100_000 });
  admin = await admin
    .rest("create_connection", { name: "Sample", level: "admin", allowSecrets: true })
    .then(({ token }) => clientFor(greenroom.url, token));
});
afterAll(async () => {
  await greenroom.stop();
  service.close();
  feed.close();
});

const bodiesAt = (path) => service.sentTo(path).map(({ body }) => JSON.parse(body));
const quickly = { interval: 20 };

/** Publishing a change looks at the source at once, which spares a test the minute between looks. */
async function looking(definition) {
  const live = await publish(admin, definition);
  async function looked() {
    await expect.poll(async () => Date.parse((await live.trigger()).nextAt) > Date.now(), quickly).toBe(true);
    return live.trigger();
  }
  await looked();
  let edits = 0;
  const look = (next = definition) => live.republish({ ...next, name: `Sample ${++edits}` }).then(looked);
  return { ...live, look, looked };
}

test("a poll starts one run for each item that appears after publishing", async () => {
  const params = { url: source.url, itemsPath: "items" };
  const polling = (more = {}) =>
    triggered("trigger/poll", { ...params, ...more }, post(`${service.url}/item`, { id: "{{ 1.id }}" }));
  items = [{ id: 1 }];
  const live = await looking(polling());
  const { workflowId } = live;
  items = [{ id: "b" }, { id: "b" }, { id: 2 }, { id: "1", edited: true }];
  expect((await admin.rest("preview_trigger", { workflowId, count: 1 })).matches).toEqual([{ id: "b" }]);
  await live.look();
  items = "down";
  expect((await live.look()).lastError.message).toContain("not a JSON list");
  items = [{ id: 3 }, { id: 2 }];
  expect((await live.look(polling({ every: "1h" }))).lastError).toBeNull();
  await expect
    .poll(() =>
      bodiesAt("/item")
        .map(({ id }) => id)
        .sort(),
    )
    .toEqual([2, 3, "b"]);

  items = [{ id: 4 }];
  await live.look(polling({ query: { shop: "other" } }));
  await admin.rest("unpublish_workflow", { workflowId });
  items = [{ id: 5 }];
  await admin.rest("publish_workflow", { workflowId });
  await live.looked();
  expect(await live.runs()).toHaveLength(3);
});

test.skipIf(noServer())("a query starts one run for each new row, in a table larger than one look", async () => {
  const url = new URL((await testDatabase({ empty: true })).databaseUrl);
  const shop = postgres(url.href, { max: 1 });
  await shop.unsafe(
    "create table orders (id serial primary key); insert into orders select from generate_series(1, 10005)",
  );
  const login = {
    host: url.hostname,
    port: Number(url.port || 5432),
    user: url.username,
    database: url.pathname.slice(1),
  };
  const credential = url.password.length >= 8 ? url.password : CREDENTIAL;
  await admin.rest("set_integration", {
    name: "DB",
    type: "postgres",
    ...login,
    tls: "none",
    credential,
    readOnly: true,
  });
  const query = (statement) =>
    triggered("trigger/query", { integration: "DB", sql: statement }, post(`${service.url}/row`, "{{ 1.row }}"));
  const live = await looking(query("select id from orders"));
  expect((await admin.rest("preview_trigger", { workflowId: live.workflowId, count: 1 })).matches).toEqual([
    { row: { id: 10005 } },
  ]);
  const unordered = await live.look(query("select md5(id::text) as id from orders"));
  expect(unordered.lastError.hint).toContain("orderColumn");
  await live.look();
  await shop.unsafe("delete from orders where id > 9990; insert into orders values (20000), (20002)");
  await live.look();
  await shop.unsafe("insert into orders values (20001)");
  await live.look();
  await shop.end();
  await expect
    .poll(() =>
      bodiesAt("/row")
        .map(({ id }) => id)
        .sort(),
    )
    .toEqual([20000, 20001, 20002]);
  expect(await live.runs()).toHaveLength(3);
});

test("a preview gives a schedule's times, and says why there are none", async () => {
  const preview = async (key, params, args = {}) =>
    admin.mcp("preview_trigger", { workflowId: await save(admin, triggered(key, params)), ...args });
  const prague = { cron: "30 2 * * *", timeZone: "Europe/Prague" };
  expect((await preview("trigger/schedule", prague, { from: "2027-03-27T12:00:00Z", count: 2 })).matches).toEqual([
    { at: "2027-03-28T01:00:00.000Z" },
    { at: "2027-03-29T00:30:00.000Z" },
  ]);
  expect(await preview("trigger/manual", {})).toMatchObject({
    matches: [],
    explanation: expect.stringContaining("manual"),
  });
  expect((await preview("trigger/schedule", { every: "soon" })).error.message).toContain("15m");

  const { workflowId, trigger } = await publish(admin, triggered("trigger/schedule", { every: "6h" }));
  const { nextAt } = await trigger();
  expect((await admin.rest("preview_trigger", { workflowId, count: 2 })).matches).toEqual([
    { at: nextAt },
    { at: new Date(Date.parse(nextAt) + 6 * 3_600_000).toISOString() },
  ]);
  await admin.rest("unpublish_workflow", { workflowId });
});

/** Kills the server, and moves all that is waited for into the past, as if it had been down that long. */
async function downFor(hours) {
  await greenroom.stop();
  const span = sql.raw(`interval '${hours} hours'`);
  await withDatabase(greenroom.database, async (db) => {
    await db.execute(sql`update runs set lease_until = lease_until - ${span}`);
    await db.execute(sql`
      update journal set entry = jsonb_set(entry::jsonb, '{result,output}', to_jsonb((entry::jsonb #>> '{result,output}')::numeric - ${hours * 3_600_000}))
      where position like 'until %'`);
    await moveTicks(db, hours);
  });
  await greenroom.start();
}

test("after hours down, a schedule fires once and keeps its beat, and waits and reviews go on once", async () => {
  const hourly = (path) => triggered("trigger/schedule", { every: "1h" }, post(service.url + path, "{{ 1 }}"));
  const [live, off] = [await publish(admin, hourly("/tick")), await publish(admin, hourly("/off"))];
  await save(admin, hourly("/draft"));
  await admin.rest("unpublish_workflow", { workflowId: off.workflowId });
  const { nextAt } = await live.trigger();
  await live.republish({ ...hourly("/tick"), name: "Renamed" });

  const wait = (seconds) => ({ key: "flow/wait", params: { seconds } });
  const review = { key: "human/review", params: { title: "Go on?" } };
  const slow = await publish(
    admin,
    chain(post(`${service.url}/before`), wait("{{ 1.body.wait }}"), review, post(`${service.url}/after`)),
  );
  const start = async (seconds) => (await (await slow.send({ wait: seconds })).json()).executionId;
  const [soon, late] = [await start(3600), await start(86_400)];
  const waiting = await reaches(admin, late, "queued");
  expect(Date.parse(waiting.resumesAt) - Date.now()).toBeGreaterThan(86_000_000);
  await reaches(admin, soon, "queued");

  await downFor(5.5);
  const shifted = (hours) => new Date(Date.parse(nextAt) + (hours - 5.5) * 3_600_000).toISOString();
  await expect.poll(() => bodiesAt("/tick")).toEqual([{ at: shifted(0) }]);
  expect(await live.trigger()).toMatchObject({ armed: true, nextAt: shifted(5), lastAt: shifted(0) });
  await reaches(admin, soon, "waiting_approval");
  expect(await admin.rest("cancel_workflow_execution", { executionId: late })).toMatchObject({ status: "cancelled" });
  expect((await approveAll(greenroom, people.member, soon)).status).toBe("succeeded");
  const counts = ["/tick", "/off", "/draft", "/before", "/after"].map((path) => service.sentTo(path).length);
  expect(counts).toEqual([1, 0, 0, 2, 1]);
});
