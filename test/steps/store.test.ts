import { afterAll, beforeAll, expect, test } from "vitest";
import { dataStores, storeRows } from "@/db/schema/stores";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, post, save, saveAndRun } from "../support/workflows";

const EXECUTE = { writeMode: "execute" };
const step = (verb, params = {}, more = {}) => ({
  key: `store/${verb}`,
  params: { store: "notes", ...params },
  ...more,
});
const put = (key, value, more?) => step("put", { key, value }, more);
const where = (op, right) => ({ left: "{{ $item.value }}", op, right });
let greenroom, service, large;

beforeAll(async () => {
  service = await startService();
  greenroom = await startGreenroom({
    allowHosts: [service.host],
    async seed(db, [{ teamId: workspaceId }]) {
      await db.insert(dataStores).values({ workspaceId, name: "notes" });
      const row = (key, value) => ({ workspaceId, store: "notes", key, json: JSON.stringify(value) });
      await db
        .insert(storeRows)
        .values([
          ...Array.from({ length: 10_001 }, (_, n) => row(`n/${String(n).padStart(5, "0")}`, n)),
          ...Array.from({ length: 12 }, (_, n) => row(`wide/${n}`, "x".repeat(250_000))),
          ...["a%", "a_b", "ab", "Ab", "é"].map((key) => row(key, 0)),
        ]);
    },
  });
  large = greenroom.workspace();
});
afterAll(() => Promise.all([greenroom.stop(), service.close()]));

async function workspaceWithStore() {
  const workspace = greenroom.workspace();
  const { admin } = workspace;
  await admin.rest("update_safeguards", { billableRuns: true });
  await admin.rest("create_data_store", { name: "notes" });
  return {
    ...workspace,
    rows: async () =>
      (await admin.rest("list_data_store_rows", { store: "notes" })).items.map(({ key, value }) => [key, value]),
    logged: async () => (await admin.rest("list_activity", { action: "data_stores.mcp_test_changed" })).items,
  };
}

test("any JSON is put, read back as it was and deleted, at a credit a step", async () => {
  const { admin, rows } = await workspaceWithStore();
  for (const value of [null, false, 0, "", "nul \0 and half \ud800", { z: 1, a: [{}] }]) {
    const { output } = await saveAndRun(admin, chain(put(7, value), step("get", { key: "7" })), EXECUTE);
    expect(JSON.stringify(output)).toBe(JSON.stringify({ found: true, value }));
  }
  const { steps } = await saveAndRun(
    admin,
    chain(...["delete", "delete", "get"].map((verb) => step(verb, { key: 7 }))),
    EXECUTE,
  );
  expect(steps.slice(1).map(({ output }) => output)).toEqual([
    { key: "7", deleted: true },
    { key: "7", deleted: false },
    { found: false, value: null },
  ]);
  expect([await rows(), (await admin.rest("get_usage")).stepCredits]).toEqual([[], 15]);
});

const REFUSED = "MCP_TEST_DATA_STORE_REFUSED";
test.each([
  ["none", REFUSED, REFUSED],
  ["read", undefined, REFUSED],
  ["write", undefined, undefined],
])("at the level %s, reads give %s and writes %s, in a subflow too", async (dataStoreData, onRead, onWrite) => {
  const { connect, rows, logged } = await workspaceWithStore();
  const client = await connect("build", { dataStoreData });
  const bothWays = async (inner) => [
    chain({ ...inner, onError: "continue" }),
    chain({ key: "flow/subflow", params: { workflowId: await save(client, chain(inner)) } }),
  ];
  for (const definition of [...(await bothWays(step("get", { key: "a" }))), ...(await bothWays(step("query")))])
    for (const writeMode of ["preview", "execute"])
      expect((await saveAndRun(client, definition, { writeMode })).failure?.code).toBe(onRead);

  const writes = [...(await bothWays(step("delete", { key: "a" }))), ...(await bothWays(put("a", 1)))];
  for (const definition of writes) {
    const { status, warnings } = await saveAndRun(client, definition);
    expect([status, warnings.find(({ code }) => code === REFUSED)?.code]).toEqual(["succeeded", onWrite]);
  }
  expect([await rows(), await logged()]).toEqual([[], []]);
  for (const definition of writes) expect((await saveAndRun(client, definition, EXECUTE)).failure?.code).toBe(onWrite);
  expect([await rows(), (await logged()).length]).toEqual(onWrite ? [[], 0] : [[["a", 1]], 4]);
});

test.each(["preview", "execute"])(
  "in %s, bad input fails with its cause, changes nothing and costs nothing",
  async (writeMode) => {
    const { admin, rows, logged } = await workspaceWithStore();
    const mockTriggerData = { long: "k".repeat(513), nul: "a\0", large: "x".repeat(262_144), nothing: null };
    for (const [bad, code, cause] of [
      [step("put", { store: "other", key: "a", value: 1 }), "NOT_FOUND", "“other”"],
      [step("get", { store: "other", key: "a" }), "NOT_FOUND", "“other”"],
      [put("{{ 1.body.long }}", 1), "INVALID_PARAMS", "at most 512"],
      [put("{{ 1.body.nul }}", 1), "INVALID_PARAMS", "NUL"],
      [put("a", "{{ 1.body.large }}"), "LIMIT_EXCEEDED", "256 KiB"],
      [put("a", "{{ 1.body.typo }}"), "TEMPLATE_UNRESOLVED", "typo"],
      [step("query", { prefix: "{{ 1.body.nothing }}" }), "INVALID_PARAMS", "prefix"],
    ]) {
      const { failure } = await saveAndRun(admin, chain(bad), { writeMode, mockTriggerData });
      expect(failure).toMatchObject({ code, message: expect.stringContaining(cause) });
    }
    expect([await rows(), await logged(), (await admin.rest("get_usage")).stepCredits]).toEqual([[], [], 0]);
  },
);

test("a secret cannot be stored, and data cannot choose the store", async () => {
  const { admin } = await workspaceWithStore();
  await expect(saveAndRun(admin, chain(put("a", "{{ $secret.TOKEN }}")))).rejects.toThrow("cannot be used here");
  await expect(saveAndRun(admin, chain(step("query", { store: "{{ 1.body.store }}" })))).rejects.toThrow(
    "cannot be a template",
  );
});

const query = (params) => saveAndRun(large.admin, chain(step("query", params)));
const keysOf = async (params) => {
  const { output } = await query(params);
  return [output.items.map(({ key }) => key), output.more];
};

test("a query goes by exact prefix, filters, and says when there is more", async () => {
  expect(await keysOf({ prefix: "a" })).toEqual([["a%", "a_b", "ab"], false]);
  expect(await keysOf({ prefix: "a%" })).toEqual([["a%"], false]);
  expect(await keysOf({ prefix: "a", limit: 2 })).toEqual([["a%", "a_b"], true]);
  expect(await keysOf({ prefix: "a", limit: "{{ 0 + 1 }}", after: "a_b" })).toEqual([["ab"], false]);
  expect(await keysOf({ prefix: "n/0", where: where("in", [3, 9999]) })).toEqual([["n/00003", "n/09999"], false]);
  expect(await keysOf({ prefix: "n/", where: where("gt", 5000), limit: 1 })).toEqual([["n/05001"], true]);
});

test.each([
  [{ prefix: "n/" }, "limit of 1000 rows"],
  [{ prefix: "n/", where: where("eq", 10_000) }, "after 10000 rows"],
  [{ prefix: "wide/", limit: 12 }, "after 8 rows"],
])("a query that would be partial fails instead: %j", async (params, cause) => {
  expect((await query(params)).failure).toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining(cause),
  });
});

test("an admin pages through large rows without missing one", async () => {
  const page = (cursor?) => large.admin.rest("list_data_store_rows", { store: "notes", prefix: "wide/", cursor });
  const first = await page();
  const second = await page(first.nextCursor);
  expect([first.items.length, second.items.length, second.nextCursor]).toEqual([8, 4, null]);
});

test("an admin's changes keep to their workspace, refuse what is taken, and a deleted store takes its rows along", async () => {
  const [{ admin, rows }, other] = [await workspaceWithStore(), await workspaceWithStore()];
  const row = { store: "notes", key: "a", value: null };
  await admin.rest("put_data_store_row", row);
  await expect(admin.rest("put_data_store_row", { ...row, value: 2, replace: false })).rejects.toThrow("already a row");
  await expect(admin.rest("create_data_store", { name: "notes" })).rejects.toThrow("already a Data Store");
  expect([await rows(), await other.rows()]).toEqual([[["a", null]], []]);
  await save(admin, chain(step("query")));
  expect((await admin.rest("list_workflows_using", { type: "store", names: ["notes"] })).items[0].total).toBe(1);
  await admin.rest("delete_data_store", { name: "notes" });
  await admin.rest("create_data_store", { name: "notes" });
  expect(await rows()).toEqual([]);
});

test("a run logs its first write to each store once, even across a crash", async () => {
  const { admin, logged, rows } = await workspaceWithStore();
  await admin.rest("create_data_store", { name: "other" });
  const workflowId = await save(
    admin,
    chain(
      put("{{ $item }}", 1, { forEach: "{{ [1, 2] }}" }),
      { ...post(`${service.url}/hang`), onError: "continue" },
      put("3", 1),
      step("delete", { store: "other", key: "a" }),
    ),
  );
  const start = { workflowId, ...EXECUTE, ...freshKey() };
  const { executionId } = await admin.rest("run_workflow_test", { ...start, waitSeconds: 0 });
  await expect.poll(() => service.sentTo("/hang").length, { timeout: 20_000 }).toBe(1);
  await greenroom.stop();
  await greenroom.start();
  expect((await admin.rest("run_workflow_test", start)).status).toBe("succeeded");
  expect(await rows()).toHaveLength(3);
  expect(await logged()).toMatchObject(
    ["other", "notes"].map((name) => ({ target: { name }, after: { executionId } })),
  );
}, 60_000);
