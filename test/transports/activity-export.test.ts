import { parse } from "csv-parse/sync";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startGreenroom } from "../support/greenroom";
import { webClient } from "../support/web";

const ENTRIES = 3000;
const PATH = "/api/v1/activity/export";

/** Whole batches, and more bytes than the sockets between server and client can hold. */
const seed = (db, [{ teamId, people }]) =>
  db.execute(sql`
    insert into activity (workspace_id, id, action, outcome, count, user_id, actor, door, summary)
    select ${teamId}, lpad(to_hex(n), 32, '0')::uuid, 'samples.made', 'ok', n, ${people.owner.userId},
      '{"name":"Sample"}', 'rest', to_json(repeat('sample ', 2000))::text
    from generate_series(1, ${ENTRIES}::int) n`);

let greenroom, long;
beforeAll(async () => {
  greenroom = await startGreenroom({ seed });
  long = greenroom.workspace();
});
afterAll(() => greenroom.stop());

const download = ({ token }, query = {}) =>
  fetch(`${greenroom.url}${PATH}?${new URLSearchParams(query)}`, { headers: { authorization: `Bearer ${token}` } });

const rowsOf = async (response) => parse(await response.text(), { columns: true, bom: true });

test("JSON holds what the list does, under the same filters, and the export is logged", async () => {
  const { admin, people, connect } = greenroom.workspace();
  await expect((await connect("read")).rest("list_members")).rejects.toThrow();
  for (const filters of [{ outcome: "refused" }, { action: "connections.created", userId: people.owner.userId }]) {
    const response = await download(admin, { format: "json", ...filters });
    expect(response.headers.get("content-disposition")).toMatch(/^attachment; filename="activity-[\d-]+\.json"$/);
    const { items } = await admin.rest("list_activity", filters);
    expect(items).toHaveLength(1);
    expect(await response.json()).toEqual(items);
    expect((await admin.rest("list_activity")).items[0]).toMatchObject({ action: "activity.exported", after: filters });
  }
  const none = { to: "2000-01-01T00:00:00Z" };
  expect(await (await download(admin, { format: "json", ...none })).json()).toEqual([]);
  expect(await (await download(admin, none)).text()).toMatch(/^"at","action",.*\r\n$/);
});

test("text in a CSV stays text", async () => {
  const { admin } = greenroom.workspace();
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1"];
  for (const name of [...formulas, 'a,"b" é']) await admin.rest("create_connection", { name, level: "read" });
  const rows = (await rowsOf(await download(admin, { action: "connections.created" }))).reverse();
  expect(rows.map((row) => row.target)).toEqual([...formulas.map((name) => `'${name}`), 'a,"b" é']);
  expect(JSON.parse(rows[0].after)).toMatchObject({ name: "=1+1" });
});

test("it is for admins, in person or by an Admin token", async () => {
  const { admin, people, connect } = greenroom.workspace();
  const statuses = [
    await download(await connect("full")),
    await download({ token: "gr_unknown" }),
    await download(admin, { teamId: long.teamId }),
    await download(admin, { format: "xml" }),
  ].map(({ status }) => status);
  expect(statuses).toEqual([403, 401, 404, 400]);
  const browser = await webClient(greenroom.url);
  expect((await browser.get(PATH)).status()).toBe(401);
  await browser.signIn(people.member);
  expect((await browser.get(PATH)).status()).toBe(403);
  await browser.signIn(people.admin);
  expect((await rowsOf(await browser.get(PATH))).slice(0, 2)).toMatchObject([
    { action: "activity.exported", door: "dashboard", outcome: "ok" },
    { action: "activity.exported", outcome: "refused", email: people.member.email },
  ]);
});

test("a long log arrives whole and in order", async () => {
  const entries = await (await download(long.admin, { format: "json", action: "samples.made" })).json();
  expect(entries.map(({ count }) => count)).toEqual(Array.from({ length: ENTRIES }, (_, index) => ENTRIES - index));
});

test("a client that stops reading blocks no one, and its download breaks off once it is revoked", async () => {
  const reader = await long.connect("admin");
  const response = await download(reader);
  await long.admin.rest("revoke_connection", { connectionId: reader.connectionId });
  await expect(response.text()).rejects.toThrow();
});
