import { beforeAll, expect, test } from "vitest";
import { chain, code, post, save, set } from "../support/workflows";
import { addCase, eachItem, edit, fork, outcomesOf, resultsOf, review, runCases, useGreenroom } from "./support";

const world = useGreenroom();
let builder, admin, url;
beforeAll(async () => {
  ({ builder, admin } = await world.team());
  url = `${world.service.url}/never`;
});

test("None, Contains and Exact, with mismatches by path; pins are ignored", async () => {
  const pinned = {
    ...set({ id: 7, lines: [{ qty: "{{ 1.body.qty }}", at: "{{ now() }}" }] }),
    outputPinned: true,
    testingData: {},
  };
  const input = { qty: 2 };
  const now = "2030-01-31T09:00:00.000Z";
  const results = await resultsOf(
    builder,
    chain(pinned),
    { input },
    { input, expectedOutput: { lines: [{ qty: 2 }] } },
    { input, expectedOutput: { id: 7, lines: [{ qty: 2 }] }, assertionMode: "exact", ignorePaths: ["lines[*].at"] },
    { input, expectedOutput: { id: 7, lines: [{ qty: 2, at: now }] }, assertionMode: "exact", now },
    { input, expectedOutput: { lines: [{ qty: "2", at: now }], note: null }, assertionMode: "exact", now },
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(["passed", "passed", "passed", "passed", "failed"]);
  expect(results[4].mismatches).toEqual([
    { subject: "output", path: "lines[0].qty", problem: "differs", expected: "2", actual: 2 },
    { subject: "output", path: "note", problem: "missing", expected: null, actual: null },
    { subject: "output", path: "id", problem: "unexpected", expected: null, actual: 7 },
  ]);
});

test("a run that fails fails its case, unless that failure is expected", async () => {
  const results = await resultsOf(
    builder,
    chain({ key: "flow/fail", params: { message: "Out of stock" } }),
    {},
    { expectedFailure: { stepNumber: 2, code: "STEP_FAILED" } },
    { expectedFailure: { code: "HTTP_ERROR" } },
  );
  expect(results).toMatchObject([
    { outcome: "failed", cause: "STEP_FAILED", message: expect.stringContaining("Out of stock") },
    { outcome: "passed" },
    { outcome: "failed" },
  ]);
  expect(await outcomesOf(builder, chain(), { expectedFailure: {} })).toEqual(["failed"]);
});

test("the route, the response and coverage", async () => {
  const large = { input: { n: 11 } };
  const results = await resultsOf(
    builder,
    fork(post(url)),
    {
      ...large,
      expectedRoute: [
        { stepNumber: 2, branchId: "large" },
        { stepNumber: 4, taken: false },
      ],
    },
    { ...large, expectedRoute: [{ stepNumber: 2, branchId: "small" }] },
  );
  expect(results).toMatchObject([
    { outcome: "passed" },
    { outcome: "failed", mismatches: [{ path: "expectedRoute[0].taken", expected: true, actual: false }] },
  ]);
  const { workflowId } = results[0];
  const { steps, totals } = await builder.mcp("get_test_coverage", { workflowId });
  expect(steps.map(({ coverage }) => coverage)).toEqual(["reached", "reached", "simulated", "unreached"]);
  expect(totals.branches).toEqual({ total: 2, reached: 1, simulated: 0, unreached: 1 });
  await edit(builder, workflowId, fork(set({})));
  expect(await builder.mcp("get_test_coverage", { workflowId })).toMatchObject({
    casesCounted: 0,
    totals: { steps: { unreached: 4 } },
  });

  const respond = chain({ key: "http/respond", params: { status: 202, body: { ok: true } } });
  const expecting = (status) => ({ expectedResponse: { status } });
  expect(await outcomesOf(builder, respond, expecting(202), expecting(200))).toEqual(["passed", "failed"]);
});

test("writes count in loops and subflows, previewed or mocked, and none is sent", async () => {
  const child = await save(builder, eachItem(url));
  const parent = chain({ key: "flow/subflow", params: { workflowId: child, input: "{{ 1.body }}" } });
  const input = { items: ["ada", "bo"] };
  const to = (name, more) => ({ key: "http/request", params: { body: { to: name } }, ...more });
  const inChild = { workflowId: child, stepNumber: 3 };
  const mocks = [
    { ...inChild, output: "any" },
    { ...inChild, iterPath: "2>2[1]", output: "second" },
  ];
  const results = await resultsOf(
    builder,
    parent,
    { input, expectedWrites: [to("ada"), to("cy", { count: 0 }), { ...inChild, count: 2 }] },
    { input, mocks, expectedWrites: [to("bo"), { count: 2 }], expectedOutput: ["any", "second"] },
    { input, mocks, writeMode: "execute", expectedWrites: [{ count: 2 }] },
    { input: { items: [] }, expectedWrites: [{ count: 0 }] },
    { input, mocks, expectedWrites: [{ count: 0 }] },
    { input: { items: ["ada"] }, expectedWrites: [to("bo")] },
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(["passed", "passed", "passed", "passed", "failed", "failed"]);
  expect(results[5].mismatches).toMatchObject([
    { path: "expectedWrites[0].count", expected: 1, actual: 0 },
    { path: "expectedWrites[0].params.body.to", expected: "bo", actual: "ada" },
  ]);
  expect(world.service.sentTo("/never")).toEqual([]);
  const run = await builder.mcp("get_workflow_execution", { executionId: results[2].runId });
  expect(run).toMatchObject({ kind: "case_test", credits: 0, simulatedSteps: [2] });
  expect(run.steps.at(-1)).toMatchObject({ mocked: true, input: { body: { to: "bo" } } });
});

test("a mock gives an output or a failure for an item or a try, and hides no fault in the step's params", async () => {
  const each = {
    ...post(url, "{{ $item.to }}"),
    forEach: "{{ 1.body.items }}",
    retry: { attempts: 2, backoffMs: 60_000 },
  };
  const input = { items: [{ to: "a" }, { to: "b" }] };
  const ok = { stepNumber: 2, output: "ok" };
  const down = { stepNumber: 2, item: 1, error: { code: "HTTP_ERROR", message: "503" } };
  const results = await resultsOf(
    builder,
    chain(each),
    { input, mocks: [ok, { ...down, attempt: 1 }], expectedOutput: ["ok", "ok"], expectedWrites: [{ count: 3 }] },
    { input, mocks: [ok, down], expectedFailure: { stepNumber: 2, code: "HTTP_ERROR" } },
    { input: { items: [{}] }, mocks: [ok] },
  );
  expect(results).toMatchObject([
    { outcome: "passed" },
    { outcome: "passed" },
    { outcome: "failed", cause: "TEMPLATE_UNRESOLVED" },
  ]);
});

test("what rests on a placeholder is incomplete, until a mock takes its place", async () => {
  const mocks = [{ stepNumber: 2, output: { body: { id: 1, ids: [1] } } }];
  const rests = [
    [code("return { ok: Boolean(inputs.id) };", { id: "{{ 2.body.id }}" }), { expectedOutput: { ok: true } }],
    [{ key: "flow/filter", params: { when: { left: "{{ 2.body.id }}", op: "eq", right: 1 } } }, {}],
    [post(url, { id: "{{ 2.body.id }}" }), { expectedWrites: [{ params: { body: { id: 2 } }, count: 0 }] }],
    [{ ...post(url), forEach: "{{ 2.body.ids }}" }, { expectedWrites: [{ stepNumber: 3 }] }],
    [code("return inputs.ids.map(String);", { ids: "{{ 2.body.ids }}" }), {}],
    [{ key: "http/respond", params: { body: "{{ 2.body.id }}" } }, { expectedResponse: { status: 200 } }],
  ];
  for (const [next, spec] of rests)
    expect(await outcomesOf(builder, chain(post(url), next), spec, { ...spec, mocks }), next.key).toEqual([
      "incomplete",
      "passed",
    ]);
  expect(await outcomesOf(builder, chain(post(url), set({ done: true })), { expectedOutput: { done: true } })).toEqual([
    "passed",
  ]);
});

test("a preview passes a review only by its scripted answer", async () => {
  const answer = (decision) => ({ reviews: [{ stepNumber: 2, decision }] });
  const none = { expectedWrites: [{ count: 0 }] };
  const outcomes = await outcomesOf(
    builder,
    chain(review, post(url, { note: "{{ 2.values.note }}" })),
    none,
    { ...answer("rejected"), ...none },
    { ...answer("approved"), expectedWrites: [{ params: { body: { note: null } } }] },
  );
  expect(outcomes).toEqual(["incomplete", "passed", "passed"]);
});

test("a case whose mocked step has gone or been replaced errors, and nothing runs", async () => {
  const workflowId = await save(builder, chain(post(url), post(url)));
  await addCase(builder, workflowId, { writeMode: "execute", mocks: [{ stepNumber: 3, output: 1 }] });
  for (const definition of [chain(post(url)), chain(post(url), set({}))]) {
    await edit(builder, workflowId, definition);
    expect((await runCases(builder, { workflowId })).results).toMatchObject([
      { outcome: "errored", cause: "CASE_OUTDATED" },
    ]);
  }
  expect(world.service.sentTo("/never")).toEqual([]);
});

test("a safeguard's refusal errors, even where a failure is expected", async () => {
  await admin.rest("set_secret", { name: "SAMPLE", value: "a sample value", hosts: [world.service.host] });
  const definition = chain(post(url, "{{ $secret.SAMPLE }}"));
  const refused = { outcome: "errored", cause: "MCP_TEST_SECRETS_REFUSED" };
  expect(await resultsOf(builder, definition, {}, { expectedFailure: {} })).toMatchObject([refused, refused]);
});

test("a case that could not mean what it says is refused, with the field", async () => {
  const inputSchema = { type: "object", required: ["n"] };
  const workflowId = await save(builder, { ...chain(post(url), review), inputSchema });
  const mock = { stepNumber: 2, output: 1 };
  const faults = [
    [{ input: {} }, "inputSchema"],
    [{ assertionMode: "exact" }, "expectedOutput"],
    [{ expectedOutput: 1, expectedFailure: {} }, "expectedFailure"],
    [{ ignorePaths: ["a..b"] }, "ignorePaths"],
    [{ mocks: [{ stepNumber: 9, output: 1 }] }, "no step 9"],
    [{ mocks: [{ stepNumber: 2 }] }, "output"],
    [{ mocks: [{ ...mock, iterPath: "1[0]" }] }, "never runs"],
    [{ mocks: [mock, mock] }, "two mocks"],
    [{ mocks: [{ ...mock, stepNumber: 3 }] }, "scripted answer"],
    [{ mocks: [{ ...mock, workflowId }] }, "does not call"],
    [{ reviews: [{ stepNumber: 3, decision: "approved" }], writeMode: "execute" }, "Only a person"],
    [{ reviews: [{ stepNumber: 3, decision: "approved", values: { nope: 1 } }] }, "nope"],
    [{ expectedRoute: [{ stepNumber: 2, branchId: "x", taken: false }] }, "no branch"],
    [{ expectedWrites: [{ key: "integration/email", count: 0 }] }, "expectedWrites[0].key"],
    [{ expectedWrites: [{ stepNumber: 1, count: 0 }] }, "writes nothing"],
  ];
  for (const [spec, said] of faults)
    await expect(addCase(builder, workflowId, { input: { n: 1 }, ...spec })).rejects.toMatchObject({
      code: "INVALID_INPUT",
      message: expect.stringContaining(said),
    });
  await addCase(builder, workflowId, { expectedFailure: { code: "INVALID_INPUT" } });
  expect((await runCases(builder, { workflowId })).allPassed).toBe(true);
});

test("a case does not pass by getting round a subflow that its runner cannot see", async () => {
  const { admin, as } = await world.team();
  const workflowId = await save(admin, chain(set({})));
  await admin.rest("set_workflow_private", { workflowId, private: true });
  const calling = chain({ key: "flow/subflow", params: { workflowId }, onError: "continue" });
  expect(await resultsOf(as("member"), calling, {})).toMatchObject([{ outcome: "errored", cause: "NOT_FOUND" }]);
  expect(await outcomesOf(admin, calling, {})).toEqual(["passed"]);
});
