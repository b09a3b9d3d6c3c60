// What the builder's panels and a run's page ask of the server.
import { afterAll, beforeAll, expect, test } from "vitest";
import { freshKey } from "../../support/client";
import { openDashboard } from "../../support/dashboard";
import { startService } from "../../support/service";
import { chain, post, set } from "../../support/workflows";

let dashboard, service, member, admin;
beforeAll(async () => {
  service = await startService();
  dashboard = await openDashboard({ GREENROOM_ALLOW_HOSTS: service.host });
  ({ member, admin } = dashboard.workspace());
});
afterAll(() => dashboard.close().then(service.close));

const save = async (definition) => (await member.call("create_workflow", { definition })).workflowId;
const preview = (workflowId, args = {}, who = member) =>
  who.call("run_workflow_test", { workflowId, writeMode: "preview", ...freshKey(), ...args });

function startedBy(key, params, ...steps) {
  const definition = chain(...steps);
  Object.assign(definition.steps[0], { key, params });
  return definition;
}

/** Step 2 runs the steps after it for each item. */
const looping = (items, ...steps) =>
  chain({ key: "flow/repeater", params: { items }, next: [], branches: [{ id: "each", next: [3] }] }, ...steps);

const QUERY = { integration: "DB", sql: "select 1" };

test.each([
  ["a webhook", chain(set({ next: "{{ 1.body.count + 1 }}" })), { body: { count: 1 } }],
  [
    "a loop",
    looping("{{ 1.body.lines }}", set({ a: "{{ $item.sku }}" })),
    { body: { lines: [{ sku: "sample sku" }] } },
  ],
  ["a query", startedBy("trigger/query", QUERY, set({ a: "{{ $.trigger.row.id }}" })), { row: { id: "sample id" } }],
  ["an event", startedBy("trigger/event", { type: "signal" }), { signal: {} }],
  ["a chat", startedBy("trigger/chat", {}, set({ a: "{{ 1.message }}" })), { message: "Hello" }],
  ["a schedule", startedBy("trigger/schedule", { every: "1h" }), { at: expect.stringMatching(/^\d{4}-/) }],
  [
    "a schema",
    { ...chain(), inputSchema: { properties: { size: { enum: ["S"] }, paid: { type: "boolean" } } } },
    { body: { size: "S", paid: true } },
  ],
])("the sample for %s has its shape, and runs without a warning", async (_name, definition, expected) => {
  const workflowId = await save(definition);
  const { sample, problems } = await member.call("check_trigger_sample", { workflowId });
  expect([sample, problems]).toEqual([expected, []]);
  if (definition.steps[0].key === "trigger/query") return;
  expect(await preview(workflowId, { mockTriggerData: sample })).toMatchObject({ status: "succeeded", warnings: [] });
});

test("a sample of another trigger's shape is pointed out, with what would be empty", async () => {
  const reads = set({ a: "{{ $.trigger.activity.account_id }}", b: '{{ 1.activity.note ?? "none" }}' });
  const workflowId = await save(startedBy("trigger/event", { type: "activity" }, reads));
  const check = async (mockTriggerData) =>
    (await member.call("check_trigger_sample", { workflowId, mockTriggerData })).problems;
  expect(await check({ row: { account_id: 1 } })).toEqual([
    "“row” is the shape of another kind of trigger. This one puts its data under “activity”.",
    "Step 2 reads $.trigger.activity.account_id, which would be empty.",
  ]);
  expect(await check({ account_id: 1 })).toEqual([]);
});

test("a real test's writes are listed through its calls, and an edit after that stops it", async () => {
  const called = await save({ ...chain(post("https://example.com/inner")), name: "Sample callee" });
  const pinned = { ...post("https://example.com/pinned"), outputPinned: true, testingData: {} };
  const calls = { key: "flow/subflow", params: { workflowId: called, input: {} } };
  const workflowId = await save(chain(post("https://example.com/first"), pinned, calls));
  const list = async (args) =>
    (await member.call("list_test_writes", { workflowId, ...args })).writes.map((write) => write.destination);
  expect(await list()).toEqual(["POST https://example.com/first", "POST https://example.com/inner"]);
  expect(await list({ step: 3 })).toEqual(["POST https://example.com/inner"]);
  expect(await list({ step: 2, alone: true })).toEqual(["POST https://example.com/first"]);
  const each = await member.call("list_test_writes", {
    workflowId: await save(chain({ ...calls, forEach: "{{ 1.body }}" })),
  });
  expect(each.writes).toMatchObject([{ workflowName: "Sample callee", repeats: true }]);
  const tools = [{ name: "send", description: "Sends a sample.", step: 3 }];
  const agent = { key: "ai/agent", params: { prompt: "Go", tools }, next: [] };
  const ofAgent = { workflowId: await save(chain(agent, post("https://example.com/tool"))), step: 2 };
  expect([await list(ofAgent), await list({ ...ofAgent, alone: true })]).toEqual([
    ["POST https://example.com/tool"],
    [],
  ]);

  await member.call("update_workflow", { workflowId, baseRevision: 1, definition: chain(set({ a: 1 })) });
  for (const [name, args] of Object.entries({ run_workflow_test: {}, test_step: { step: 2 } })) {
    const call = (expectedRevision) => member.call(name, { workflowId, expectedRevision, ...freshKey(), ...args });
    await expect(call(1)).rejects.toMatchObject({ code: "REVISION_CONFLICT" });
    expect((await call(2)).status).toBe("succeeded");
  }
});

test("a write repeats wherever its workflow can be called more than once, in whatever order the calls stand", async () => {
  const calling = (workflowId) => ({ key: "flow/subflow", params: { workflowId, input: {} } });
  const inner = calling(await save(chain(post("https://example.com/inner"))));
  const outer = calling(await save(chain(inner)));
  const each = { ...outer, forEach: "{{ 1.body }}" };
  async function repeats(...steps) {
    const { writes } = await member.call("list_test_writes", { workflowId: await save(chain(...steps)) });
    return writes.map((write) => write.repeats);
  }
  expect(await repeats(outer)).toEqual([false]);
  expect(await repeats(outer, { ...each, outputPinned: true, testingData: [] })).toEqual([false]);
  for (const steps of [
    [outer, each],
    [each, outer],
    [outer, outer],
    [inner, outer],
  ])
    expect(await repeats(...steps)).toEqual([true]);
});

test("a query is among the writes, unless its login is marked read-only", async () => {
  const workflowId = await save(chain({ key: "integration/postgres/query", params: { ...QUERY, integration: "OWN" } }));
  const login = { name: "OWN", type: "postgres", host: "db.example.com", user: "sample", database: "sample" };
  for (const readOnly of [false, true]) {
    await admin.call("set_integration", { ...login, readOnly });
    expect((await member.call("list_test_writes", { workflowId })).writes).toHaveLength(readOnly ? 0 : 1);
  }
});

test("an edit to a called workflow, before a real test or during it, does not run unseen", async () => {
  const calling = (workflowId) => ({ key: "flow/subflow", params: { workflowId, input: {} } });
  const inner = await save(chain(set({ a: 1 })));
  const outer = await save(chain(calling(inner)));
  const workflowId = await save(chain(post(`${service.url}/hang`), calling(outer)));
  const agree = async () => ({
    expectedCalledRevisions: (await member.call("list_test_writes", { workflowId })).calledRevisions,
  });
  const edit = (baseRevision, path) =>
    member.call("update_workflow", { workflowId: inner, baseRevision, definition: chain(post(service.url + path)) });
  const start = (name, args) => member.call(name, { workflowId, ...freshKey(), ...args });

  const stale = await agree();
  expect(stale.expectedCalledRevisions).toEqual({ [outer]: 1, [inner]: 1 });
  await edit(1, "/seen");
  for (const [name, args] of Object.entries({ run_workflow_test: {}, test_step: { step: 3 } }))
    await expect(start(name, { ...stale, ...args })).rejects.toMatchObject({ code: "REVISION_CONFLICT" });
  expect(service.requests).toEqual([]);

  const agreed = await agree();
  expect((await start("test_step", { ...agreed, step: 3 })).status).toBe("succeeded");
  const running = start("run_workflow_test", agreed);
  await expect.poll(() => service.sentTo("/hang"), { timeout: 20_000 }).toHaveLength(1);
  await edit(2, "/unseen");
  service.release();
  expect(await running).toMatchObject({ status: "failed", failure: { code: "REVISION_CONFLICT" } });
  expect(service.requests.map(({ url }) => url)).toEqual(["/seen", "/hang"]);
});

test("a run longer than a page gives all its writes, its iterations and each step's state", async () => {
  const workflowId = await save(looping("{{ 1.body.items }}", post("https://example.com/", { id: "{{ $item.id }}" })));
  const items = [...Array.from({ length: 450 }, (_, id) => ({ id })), {}];
  const { executionId } = await preview(workflowId, { mockTriggerData: { items } });
  const explore = (args) => member.call("explore_run", { executionId, ...args });

  const { steps, iterations, writes, timeline } = await explore();
  expect([writes.total, timeline.total, timeline.next]).toEqual([450, 453, 400]);
  expect(steps.map(({ status }) => status)).toEqual(["succeeded", "failed", "failed"]);
  expect(iterations.filter(({ hasFailure }) => hasFailure)).toEqual([{ path: "2[450]", hasFailure: true }]);
  const sent = [];
  for (let page = writes; page; page = page.next && (await explore({ fromWrite: page.next })).writes)
    sent.push(...page.attempts.map(({ output }) => output.resolvedParameters.body));
  expect(sent).toEqual(items.slice(0, -1));
  expect((await explore({ iteration: "2[44]" })).timeline.attempts).toMatchObject([{ iterPath: "2[44]" }]);
});

test("the writes that a forEach held back before it failed are shown, and runs filter by person", async () => {
  const each = { ...post("https://example.com/", { id: "{{ $item.id }}" }), forEach: "{{ 1.body.items }}" };
  const workflowId = await save(chain(each));
  const { executionId } = await preview(workflowId, { mockTriggerData: { items: [{ id: 1 }, { id: 2 }, {}] } });
  expect((await member.call("explore_run", { executionId })).writes.total).toBe(2);

  await preview(workflowId, {}, admin);
  const { items } = await admin.call("list_workflow_executions", { workflowId, userId: member.userId });
  expect(items).toMatchObject([{ executionId }]);
});
