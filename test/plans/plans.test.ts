import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { checkout } from "../cli/support";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, save, set } from "../support/workflows";
import { elementsOf } from "../support/xml";
import { plansOf, refused, startApi } from "./support";

let greenroom, api, unlisted;
beforeAll(async () => {
  [api, unlisted] = [await startApi(), await startApi()];
  greenroom = await startGreenroom({ allowHosts: [api.host] });
});
afterAll(() => Promise.all([greenroom.stop(), api.close(), unlisted.close()]));

async function team(door?) {
  const workspace = greenroom.workspace();
  await workspace.admin.rest("update_safeguards", { billableRuns: true, requestsPerMinute: 100_000 });
  const builder = await workspace.connect("build");
  return { ...workspace, builder, ...plansOf(builder, api, door) };
}

const statuses = (results) => results.map(({ status }) => status);

describe("API cases", () => {
  let t;
  beforeAll(async () => void (t = await team()));

  test("pass values on, assert on status, headers, body and time, and stop at the first failure", async () => {
    const caseId = await t.apiCase(
      {
        method: "post",
        url: "/status/201",
        body: { who: "{{ @.variables.who }}" },
        expect: { status: 201, body: { id: 7 } },
      },
      {
        url: "/status/302/{{ 1.body.id }}",
        followRedirects: false,
        expect: { status: [301, 302], headers: { Location: "/moved" } },
      },
      {
        url: "/status/404",
        expect: { status: 404, bodyIncludes: "404", body: { id: "{{ 1.body.id }}" }, maxMs: 60_000 },
      },
      { url: "/wrong", expect: { status: 204, headers: { location: null, etag: "x" }, body: { id: 8 }, maxMs: 0.001 } },
      { url: "/never" },
    );
    const result = await t.runCase(caseId, { variables: { who: "Ada" } });
    expect(statuses(result.steps)).toEqual(["passed", "passed", "passed", "failed", "skipped"]);
    expect(result).toMatchObject({
      status: "failed",
      message: expect.stringMatching(/^Step 4: .*expected 204, got 200/),
    });
    expect(result.mismatches.map(({ path }) => path)).toEqual([
      "status",
      "headers.location",
      "headers.etag",
      "body.id",
      "durationMs",
    ]);
    expect(result.steps[1].details).toMatchObject({
      request: { url: `${api.url}/status/302/7` },
      response: { status: 302 },
    });
    expect([api.sentTo("/status/201")[0].body, api.sentTo("/never")]).toEqual(['{"who":"Ada"}', []]);
    expect((await t.admin.rest("get_usage")).stepCredits).toBe(4);
    expect(await t.call("get_test_case", { caseId })).toMatchObject({
      status: "failed",
      workflowId: null,
      lastResult: { resultId: result.id, runId: null },
    });
  });

  test("are edited, copied and deleted like any case, and refuse what cannot run", async () => {
    const caseId = await t.apiCase({ url: "/a" });
    expect(await t.call("update_test_case", { caseId, name: "Renamed" })).toMatchObject({ version: 1 });
    expect(await t.call("update_test_case", { caseId, requests: [{ url: "/b" }] })).toMatchObject({ version: 2 });
    const { id } = await t.call("duplicate_test_case", { caseId });
    await t.admin.rest("delete_test_case", { caseId });
    expect(await t.call("get_test_case", { caseId: id })).toMatchObject({
      type: "API_TESTCASE",
      spec: { requests: [{ url: "/b" }] },
    });
    for (const [args, text] of [
      [{}, "requests"],
      [{ requests: [{ url: "/a" }], mocks: [] }, "mocks: Only for a case of the type WORKFLOW"],
      [{ requests: [{ url: "/{{ 2.body.id }}" }, { url: "/a" }] }, "tep 2"],
      [{ requests: [{ url: "example.com/a" }] }, "https://"],
      [{ requests: [{ url: "/a", expect: { bodyIncludes: "{{ $secret.TOKEN }}" } }] }, "secret"],
      [{ type: "WORKFLOW" }, "workflowId: Required"],
    ])
      await expect(t.call("create_test_case", { type: "API_TESTCASE", name: "Bad", ...args })).rejects.toMatchObject(
        refused("INVALID_INPUT", text),
      );
    await expect(t.call("run_test_cases", { caseIds: [id], idempotencyKey: "k" })).rejects.toMatchObject({
      hint: expect.stringContaining("execute_test_case"),
    });
    expect(await t.runCase(id, { baseUrl: null })).toMatchObject({
      status: "aborted",
      message: expect.stringContaining("baseUrl"),
    });
  });

  test("keep to the outbound guard and the secrets switch, and show no secret", async () => {
    const value = "sample-token-value";
    await t.admin.rest("set_secret", { name: "TOKEN", value, hosts: [api.host] });
    const caseId = await t.apiCase({
      url: "/secret",
      headers: { authorization: "{{ $secret.TOKEN }}" },
      expect: { body: "other" },
    });
    expect(await t.runCase(caseId)).toMatchObject({ status: "aborted", cause: "MCP_TEST_SECRETS_REFUSED" });
    expect(api.sentTo("/secret")).toEqual([]);
    const shown = JSON.stringify(await plansOf(await t.connect("build", { allowSecrets: true }), api).runCase(caseId));
    expect([
      api.sentTo("/secret")[0].headers.authorization,
      shown.includes(value),
      shown.includes("[secret:TOKEN]"),
    ]).toEqual([value, false, true]);
    const blocked = await t.runCase(await t.apiCase({ url: "/x" }), { baseUrl: unlisted.url });
    expect([blocked.status, blocked.cause, unlisted.sentTo("/x")]).toEqual(["aborted", "HOST_NOT_ALLOWED", []]);
  });
});

test("suites nest, list by page, sort and search, and a version copies them with their plans", async () => {
  const { call, apiCase, suite, plan, admin, start, ended } = await team();
  const caseId = await apiCase({ url: "/a" });
  const top = await suite([], { name: "Checkout", tags: "smoke, 100%,smoke" });
  const child = await suite([caseId, caseId], { name: "basket", parent_id: top, tags: ["smoke"] });
  await suite([], { name: "Account", description: "Sign in, then out" });
  const names = async (args) => (await call("get_test_suites", args)).items.map(({ name }) => name);
  expect(await call("get_test_suites", { page: 1, size: 2 })).toMatchObject({
    totalCount: 3,
    totalPages: 2,
    items: [{ id: top, tags: ["smoke", "100%"] }],
  });
  expect(await names({ sort: "name,asc" })).toEqual(["Account", "basket", "Checkout"]);
  for (const [query, found] of [
    ["OUT sign", ["Account"]],
    ["name:*e*,tag:smoke", ["basket", "Checkout"]],
    [`parent_id:${top}`, ["basket"]],
    ["%", ["Checkout"]],
    ["name:%", []],
  ])
    expect(await names({ query })).toEqual(found);
  await expect(names({ sort: "size" })).rejects.toMatchObject(refused("INVALID_INPUT", "name"));
  await expect(suite([caseId], { test_type: "WORKFLOW" })).rejects.toMatchObject(
    refused("INVALID_INPUT", "API_TESTCASE"),
  );
  await expect(suite([999])).rejects.toMatchObject(refused("NOT_FOUND", "999"));
  await expect(call("update_test_suite", { suiteId: top, parent_id: child })).rejects.toMatchObject(
    refused("INVALID_INPUT", "itself"),
  );

  await expect(plan([top], { devices: [{ browser: "netscape", suite_ids: [top] }] })).rejects.toMatchObject(
    refused("INVALID_INPUT", "netscape"),
  );
  await plan([top]);
  await expect(admin.rest("delete_test_suite", { suiteId: top })).rejects.toMatchObject(
    refused("INVALID_INPUT", "basket"),
  );
  const { id: workspace_version_id } = await call("create_workspace_version", { name: "Release 1" });
  await admin.rest("delete_test_suite", { suiteId: child });
  const [copy] = (await call("get_test_plans", { workspace_version_id })).items;
  expect(await names({ workspace_version_id })).toEqual(["Account", "basket", "Checkout"]);
  expect(await ended(await start(copy.id))).toMatchObject({ result: "passed", totalCount: 1 });
  await expect(plan([top], { workspace_version_id })).rejects.toMatchObject(refused("NOT_FOUND", "version 2"));
  await admin.rest("delete_workspace_version", { workspace_version_id });
  await expect(names({ workspace_version_id })).rejects.toMatchObject(refused("NOT_FOUND"));
  expect((await call("get_workspace_versions")).items).toMatchObject([{ name: "Main", suiteCount: 2, planCount: 1 }]);
});

test("a plan of two types gives mixed outcomes, counts a retry once, and runs again as it was", async () => {
  const t = await team("mcp");
  const workflowId = await save(t.admin, chain(set({ total: 1 })));
  const workflowCases = [];
  for (const total of [1, 2])
    workflowCases.push(
      (await t.call("create_test_case", { name: `Gives ${total}`, workflowId, expectedOutput: { total } })).id,
    );
  const { suiteId, planId, caseIds } = await t.planFor(["/ok", "/flaky/1", "/status/500/a"], {
    retries: 1,
    parallel_nodes: 2,
  });
  await t.suite(workflowCases, { test_type: "WORKFLOW", parent_id: suiteId });
  await t.suite(caseIds, { parent_id: suiteId });

  const id = await t.start(planId);
  expect(await t.ended(id)).toMatchObject({
    status: "completed",
    result: "failed",
    totalCount: 5,
    passedCount: 3,
    failedCount: 2,
    flaky: 1,
    message: "3 passed, 2 failed.",
  });
  const results = await t.results(id);
  expect(results.map(({ status, attempts }) => `${status} ${attempts}`)).toEqual([
    "passed 1",
    "passed 2",
    "failed 2",
    "passed 1",
    "failed 2",
  ]);
  expect(results[4]).toMatchObject({
    mismatches: [{ path: "total", expected: 2, actual: 1 }],
    target: { browser: "server" },
  });
  expect(await t.call("get_workflow_execution", { workflowId, executionId: results[3].runId })).toMatchObject({
    status: "succeeded",
  });
  expect((await t.call("get_publish_gate", { workflowId })).blocking).toMatchObject([
    { caseId: workflowCases[1], reason: "failed" },
  ]);

  const day = (offset) => new Date(Date.now() + offset * 86_400_000).toISOString().slice(0, 10);
  const { buckets, workInProgress } = await t.call("get_test_trends", { from: day(-1), to: day(0), timeZone: "UTC" });
  const total = (outcome) => buckets.reduce((sum, bucket) => sum + bucket[outcome], 0);
  expect(["passed", "failed", "flaky"].map(total)).toEqual([2, 1, 1]);
  expect(workInProgress).toMatchObject({ passed: 1, failed: 1 });

  await t.call("update_test_plan", { test_plan_id: planId, retries: 0, baseUrl: unlisted.url });
  const again = (await t.call("rerun_test_plan", { execution_id: id, onlyFailed: true })).id;
  expect(await t.ended(again)).toMatchObject({ totalCount: 2, failedCount: 2, rerunOf: id });
  expect(api.sentTo("/status/500/a")).toHaveLength(4);
  expect((await t.call("get_test_plans")).items[0].lastExecution).toMatchObject({ id: again });

  const outsider = plansOf(await t.connect("build", { workflowIds: [await save(t.admin, chain())] }), api);
  expect(JSON.stringify(await outsider.results(id))).not.toMatch(/Gives|total/);
  await expect(outsider.call("get_test_step_results", { resultId: results[4].id })).rejects.toMatchObject(
    refused("NOT_FOUND"),
  );
  const { executionId: single } = await t.runCase(workflowCases[0]);
  await expect(outsider.status(single)).rejects.toMatchObject(refused("NOT_FOUND"));
  expect((await outsider.call("get_test_plan_executions")).items.map(({ id }) => id)).toEqual([again, id]);
  const theirs = (await outsider.call("rerun_test_plan", { execution_id: id })).id;
  expect(await outsider.ended(theirs)).toMatchObject({ totalCount: 5, notExecutedCount: 2 });
});

test("parallel_nodes bounds what runs, a second start says so, an edit cannot ride along, and Stop ends it", async () => {
  const t = await team();
  const { planId, caseIds } = await t.planFor(["/hang/a", "/hang/a", "/edited", "/hang/b", "/hang/b", "/late"], {
    parallel_nodes: 2,
  });
  const starts = await Promise.allSettled([t.start(planId), t.start(planId)]);
  const id = starts.find(({ value }) => value).value;
  expect(starts.find(({ reason }) => reason).reason).toMatchObject(
    refused("MCP_CONCURRENCY_LIMIT", `already running, as execution ${id}`),
  );
  await api.reached("/hang/a", 2);
  expect(await t.status(id)).toMatchObject({
    status: "running",
    result: null,
    queuedCount: 6,
    running: 2,
    endTime: null,
  });
  await t.call("update_test_case", { caseId: caseIds[2], requests: [{ url: "/late" }] });
  api.release();
  await api.reached("/hang/b", 2);
  expect(await t.call("stop_test_plan_execution", { execution_id: id })).toMatchObject({
    status: "stopped",
    result: "stopped",
  });
  expect(statuses(await t.results(id))).toEqual(["passed", "passed", "not_executed", "stopped", "stopped", "stopped"]);
  expect(api.sentTo("/late")).toEqual([]);
});

test("the pause, Stop all, a revocation, credits and the limit on runs bind a plan", async () => {
  const t = await team();
  const { planId } = await t.planFor(["/hang/c", "/after"], { parallel_nodes: 1 });
  let started = 0;
  async function during(tool, args, client = t) {
    const id = await client.start(planId);
    await api.reached("/hang/c", ++started);
    await t.admin.rest(tool, args);
    if (tool !== "stop_all_runs") api.release();
    await t.ended(id);
    return (await t.results(id)).map(({ status, cause }) => `${status} ${cause}`);
  }
  expect(await during("update_safeguards", { billableRuns: false })).toEqual([
    "passed null",
    "not_executed MCP_PAUSED",
  ]);
  await expect(t.start(planId)).rejects.toMatchObject(refused("MCP_PAUSED"));
  await t.admin.rest("update_safeguards", { billableRuns: true });
  expect(await during("stop_all_runs", {})).toEqual(["stopped STOPPED", "stopped STOPPED"]);
  await expect(t.start(planId)).rejects.toMatchObject(refused("MCP_PAUSED"));
  await t.admin.rest("resume_runs");
  const other = await t.connect("build");
  expect(await during("revoke_connection", { connectionId: other.connectionId }, plansOf(other, api))).toEqual([
    "passed null",
    "not_executed PERMISSION_DENIED",
  ]);
  expect(await during("update_safeguards", { monthlyStepCredits: 4 })).toEqual([
    "passed null",
    "aborted CREDITS_EXHAUSTED",
  ]);
  await expect(t.start(planId)).rejects.toMatchObject(refused("CREDITS_EXHAUSTED"));
  expect(api.sentTo("/after")).toEqual([]);

  await t.admin.rest("update_safeguards", { monthlyStepCredits: 100, maxConcurrentRuns: 1 });
  await t.call("update_test_plan", { test_plan_id: planId, parallel_nodes: 2 });
  const id = await t.start(planId);
  await api.reached("/hang/c", ++started);
  expect(await t.status(id, 1)).toMatchObject({ running: 1, queuedCount: 2 });
  expect(await t.admin.rest("get_usage")).toMatchObject({ runsInFlight: 1 });
  const workflowId = await save(t.admin, chain());
  const oneOff = () => t.call("run_workflow_test", { workflowId, writeMode: "preview", ...freshKey() });
  await expect(oneOff()).rejects.toMatchObject(refused("MCP_CONCURRENCY_LIMIT"));
  api.release();
  expect(await t.ended(id)).toMatchObject({ passedCount: 2 });
  expect(await oneOff()).toMatchObject({ status: "succeeded" });
});

test("lanes that found no slot come back when the limit allows", async () => {
  const t = await team();
  await t.admin.rest("update_safeguards", { maxConcurrentRuns: 1 });
  const id = await t.start((await t.planFor(Array(5).fill("/hang/d"), { parallel_nodes: 5 })).planId);
  await api.reached("/hang/d");
  await t.admin.rest("update_safeguards", { maxConcurrentRuns: 4 });
  await api.reached("/hang/d", 4);
  expect(await t.status(id)).toMatchObject({ running: 4, queuedCount: 5 });
  api.release();
  await api.reached("/hang/d", 5);
  api.release();
  expect(await t.ended(id)).toMatchObject({ passedCount: 5 });
});

test("only Full access arms a schedule, and any edit that would steer it from below disarms it", async () => {
  const t = await team();
  const full = await t.connect("full");
  const called = await save(t.admin, chain());
  const workflowId = await save(t.admin, chain({ key: "flow/subflow", params: { workflowId: called } }));
  const {
    suiteId,
    planId: test_plan_id,
    caseIds: [caseId],
  } = await t.planFor(["/a"]);
  await t.suite([(await t.call("create_test_case", { name: "Sample case", workflowId })).id], {
    test_type: "WORKFLOW",
    parent_id: suiteId,
  });
  const arming = { test_plan_id, schedule: { every: "1d" } };
  const plan = () => t.call("get_test_plan", { test_plan_id });
  await expect(t.call("update_test_plan", arming)).rejects.toMatchObject(refused("PERMISSION_DENIED", "Full access"));

  for (const [tool, args] of [
    ["update_test_case", { caseId, requests: [{ url: "/b" }] }],
    ["update_test_suite", { suiteId, test_case_ids: [] }],
    ["create_test_suite", { name: "Nested", test_type: "WORKFLOW", test_case_ids: [], parent_id: suiteId }],
    ["update_test_plan", { test_plan_id, baseUrl: unlisted.url }],
    ["update_workflow", { workflowId: called, baseRevision: 1, definition: chain(set({ a: 1 })) }],
  ]) {
    expect(await full.rest("update_test_plan", arming)).toMatchObject({
      nextRunAt: expect.any(String),
      scheduleNotice: null,
    });
    const { disarmed } = await t.call(tool, args);
    expect(disarmed, tool).toEqual([expect.stringContaining("Sample plan")]);
    expect(await plan(), tool).toMatchObject({
      armedBy: null,
      nextRunAt: null,
      scheduleNotice: expect.stringContaining("below Full access"),
    });
  }
  expect((await t.admin.rest("list_activity", { action: "test_plans.disarmed" })).items).toHaveLength(5);

  await full.rest("update_test_plan", arming);
  await full.rest("update_test_suite", { suiteId, test_case_ids: [caseId] });
  await t.call("update_test_case", { caseId, name: "Renamed" });
  await t.call("update_test_case", { caseId: await t.apiCase({ url: "/a" }), requests: [{ url: "/b" }] });
  expect((await plan()).armedBy).toMatchObject({ connectionId: full.connectionId });

  // While a called workflow is Live, the plan does not run its draft.
  for (const [baseRevision, editor, count] of [
    [2, full, 0],
    [3, t.builder, 1],
  ]) {
    await full.rest("publish_workflow", { workflowId: called });
    const edit = { workflowId: called, baseRevision, definition: chain(set({ baseRevision })) };
    expect((await editor.rest("update_workflow", edit)).disarmed).toEqual([]);
    expect((await full.rest("unpublish_workflow", { workflowId: called })).disarmed).toHaveLength(count);
  }
  expect(await plan()).toMatchObject({ armedBy: null, scheduleNotice: expect.stringContaining("below Full access") });
});

test("greenroom test --plan passes only on a pass, and writes JUnit", async () => {
  const t = await team();
  const { planId } = await t.planFor(["/ok", "/status/{{ @.variables.code }}"], { baseUrl: null });
  const { run, cwd } = checkout(greenroom.url, t.builder.token);
  const test = (plan, code) =>
    run("test", "--plan", plan, "--base-url", api.url, "--var", `code=${code}`, "--junit", "junit.xml");
  expect(await test("Sample plan", 200)).toEqual({ code: 0, output: expect.stringContaining("2 passed, in 1 suite.") });
  expect(await test(String(planId), 500)).toEqual({
    code: 1,
    output: expect.stringMatching(/\/tests\/executions\/\d+\n[^]*Failed +Calls.*\n.*got 500/),
  });
  expect(elementsOf(readFileSync(join(cwd, "junit.xml"), "utf8"))[0]).toMatchObject({ tests: "2", failures: "1" });
  expect(await test("Sample pan", 200)).toEqual({
    code: 1,
    output: expect.stringContaining("Did you mean “Sample plan”?"),
  });
});
