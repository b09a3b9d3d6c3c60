import { expect, test } from "vitest";
import { chain, post, save, saveAndRun, set } from "../support/workflows";
import { addCase, eachItem, edit, fork, resultsOf, review, runCases, useGreenroom } from "./support";

const world = useGreenroom();

test("IDs count up in each workspace, and a list says what has changed since each last run", async () => {
  const { builder, admin } = await world.team();
  const workflowId = await save(builder, chain(set({ n: 1 })));
  const ids = await Promise.all([1, 2, 3].map(() => addCase(builder, workflowId, { expectedOutput: { n: 1 } })));
  expect(ids.sort()).toEqual([1, 2, 3]);
  await admin.rest("delete_test_case", { caseId: 3 });
  await builder.mcp("update_test_case", { caseId: 2, expectedOutput: { n: 2 } });
  await runCases(builder, { workflowId });
  expect(await builder.mcp("duplicate_test_case", { caseId: 1 })).toMatchObject({ id: 4, name: "Sample case (copy)" });
  const list = async (args) => (await builder.mcp("get_test_cases", { workflowId, ...args })).items;
  expect(await list()).toMatchObject([
    { id: 1, status: "passed", workflowChanged: false, lastResult: { revision: 1, workInProgress: true } },
    { id: 2, status: "failed", lastResult: { mismatches: [{ path: "n", expected: 2, actual: 1 }] } },
    { id: 4, status: "not_run", lastResult: null },
  ]);
  expect(await list({ status: "not_run" })).toMatchObject([{ id: 4 }]);
  expect(await list({ cursor: "1", limit: 1 })).toMatchObject([{ id: 2 }]);

  await builder.mcp("update_test_case", { caseId: 1, name: "Renamed" });
  await builder.mcp("update_test_case", { caseId: 2, input: { more: true } });
  await expect(builder.mcp("update_test_case", { caseId: 2, baseVersion: 2, input: {} })).rejects.toMatchObject({
    code: "REVISION_CONFLICT",
  });
  await edit(builder, workflowId, chain());
  expect((await list()).slice(0, 2)).toMatchObject([
    { workflowChanged: true, caseChanged: false },
    { workflowChanged: true, caseChanged: true },
  ]);

  const unlisted = await (await world.team()).builder;
  await expect(unlisted.mcp("get_test_case", { caseId: 1 })).rejects.toMatchObject({ code: "NOT_FOUND" });
  expect(await addCase(unlisted, await save(unlisted, chain()))).toBe(1);
});

test("a connection sees the cases and batches only of the workflows on its list", async () => {
  const { builder, connect } = await world.team();
  const [listed, workflowId] = [await save(builder, chain()), await save(builder, chain())];
  const caseIds = [await addCase(builder, listed), await addCase(builder, workflowId)];
  const { executionId, counts } = await runCases(builder, { caseIds });
  expect(counts.passed).toBe(2);
  const narrow = await connect("build", { workflowIds: [listed] });
  expect((await narrow.mcp("get_test_cases")).items).toMatchObject([{ id: caseIds[0] }]);
  for (const call of [runCases(narrow, { caseIds }), narrow.mcp("get_test_batch", { executionId })].map((made) =>
    made.catch((error) => error),
  ))
    expect(await call).toMatchObject({ code: "NOT_FOUND" });
});

test("accepting a result moves each assertion to what happened, and no further", async () => {
  const { builder } = await world.team();
  const definition = {
    ...fork(post(world.service.url, { to: "ada", at: 1 })),
    output: { n: "{{ 1.body.n }}", more: true },
  };
  const [{ caseId, workflowId }] = await resultsOf(builder, definition, {
    input: { n: 11 },
    expectedOutput: { n: 12 },
    expectedRoute: [{ stepNumber: 4 }],
    expectedWrites: [{ params: { body: { to: "bo" } } }, { count: 2 }],
  });
  const accept = (more) => builder.mcp("accept_test_case_result", { caseId, ...more });
  await expect(accept({ runId: workflowId })).rejects.toMatchObject({ code: "REVISION_CONFLICT" });
  expect((await accept()).weakened).toContain("expected output changed");
  const { spec } = await builder.mcp("get_test_case", { caseId });
  expect([spec.expectedOutput, spec.expectedRoute, spec.expectedWrites]).toEqual([
    { n: 11 },
    [{ stepNumber: 4, taken: false }],
    [{ params: { body: { to: "ada" } }, count: 1 }, { count: 1 }],
  ]);
  expect((await runCases(builder, { workflowId })).allPassed).toBe(true);
  await expect(accept()).rejects.toMatchObject({ code: "INVALID_INPUT" });
});

test("a real run becomes a case that passes without calling out, holds no secret, and catches a change", async () => {
  const admin = await (await world.team()).connect("admin", { allowSecrets: true });
  const { url, host } = world.service;
  await admin.rest("set_secret", { name: "SAMPLE", value: "a-sample-value", hosts: [host] });
  const child = await save(admin, eachItem(`${url}/saved`));
  const output = {
    answers: "{{ 2 }}",
    each: "{{ 3 }}",
    failure: "{{ 4.error.code }}",
    at: "{{ now() }}",
    seen: "{{ 1 }}",
  };
  const steps = chain(
    { key: "flow/subflow", params: { workflowId: child, input: "{{ 1.body }}" } },
    { ...post(`${url}/saved`, ["{{ $item }}", "{{ $secret.SAMPLE }}"]), forEach: "{{ 1.body.items }}" },
    { ...post(`${url}/fail`), retry: { attempts: 2, backoffMs: 0 }, onError: "continue" },
  );
  const mockTriggerData = {
    body: { items: ["ada", "bo"], note: "a-sample-value" },
    headers: { authorization: "Bearer sample-caller" },
  };
  const { executionId, workflowId } = await saveAndRun(
    admin,
    { ...steps, output },
    { writeMode: "execute", mockTriggerData },
  );
  const saved = await admin.mcp("save_execution_as_test_case", { executionId });
  expect(saved).toMatchObject({ writeMode: "preview", assertionMode: "exact", mockCount: 6, notes: [] });
  const { spec } = await admin.mcp("get_test_case", { caseId: saved.id });
  expect(JSON.stringify(spec)).not.toMatch(/a-sample-value|sample-caller/);
  expect(spec.input.headers.authorization).toBe("Bearer [secret:AUTHORIZATION]");

  const sent = world.service.requests.length;
  expect((await runCases(admin, { workflowId })).results).toMatchObject([{ outcome: "passed" }]);
  await edit(admin, workflowId, { ...steps, output: { ...output, failure: null } });
  expect((await runCases(admin, { workflowId })).results[0].mismatches).toMatchObject([
    { path: "failure", expected: "HTTP_ERROR" },
  ]);
  expect(world.service.requests).toHaveLength(sent);
});

test("a saved run keeps its review's answer and what its wait gave", async () => {
  const { builder } = await world.team();
  const saveAgain = async (executionId) => {
    const { id } = await builder.mcp("save_execution_as_test_case", { executionId });
    return (await runCases(builder, { caseIds: [id] })).results[0].outcome;
  };
  const waited = await saveAndRun(builder, chain({ key: "flow/wait", params: { seconds: 0 } }), {
    writeMode: "execute",
  });
  expect(await saveAgain(waited.executionId)).toBe("passed");
  const reviews = [{ stepNumber: 2, decision: "approved", values: { note: "Yes" } }];
  const [answered] = await resultsOf(builder, chain(review, set({ note: "{{ 2.values.note }}" })), { reviews });
  expect(await saveAgain(answered.runId)).toBe("passed");
});

test("a preview's placeholder is never saved as an expectation, and a failed run gives a failing case", async () => {
  const { builder } = await world.team();
  const saveRun = async (definition) => {
    const { executionId, workflowId } = await saveAndRun(builder, definition);
    const saved = await builder.mcp("save_execution_as_test_case", { executionId });
    return { ...saved, ...(await runCases(builder, { workflowId })).results[0] };
  };
  expect(await saveRun(chain(post(world.service.url)))).toMatchObject({
    assertionMode: "none",
    notes: [expect.stringContaining("previewed step")],
    outcome: "passed",
  });
  expect(await saveRun(chain({ key: "flow/fail", params: { message: "No" } }))).toMatchObject({ outcome: "failed" });
});

test("a connection at the Data Store level none gets no stored value through a case", async () => {
  const { admin, connect } = await world.team();
  await admin.rest("create_data_store", { name: "Sample" });
  await admin.rest("put_data_store_row", { store: "Sample", key: "k", value: "stored-value" });
  const { executionId, workflowId } = await saveAndRun(
    admin,
    chain({ key: "store/get", params: { store: "Sample", key: "k" } }),
  );
  const blind = await connect("build", { dataStoreData: "none" });
  const denied = (name, args) => expect(blind.mcp(name, args)).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
  await denied("save_execution_as_test_case", { executionId });
  const { id: saved } = await admin.mcp("save_execution_as_test_case", { executionId });
  const probe = await addCase(blind, workflowId, { expectedOutput: { value: "a guess" } });
  const batch = await runCases(admin, { workflowId });
  expect(JSON.stringify(batch)).toContain("stored-value");
  await denied("accept_test_case_result", { caseId: probe });
  await denied("update_test_case", { caseId: saved, expectedOutput: 1 });
  const shown = [
    await blind.mcp("get_test_batch", { executionId: batch.executionId }),
    await blind.mcp("get_test_cases"),
  ];
  await admin.mcp("accept_test_case_result", { caseId: probe });
  const own = await runCases(blind, { workflowId });
  expect(own.results).toMatchObject([
    { outcome: "passed" },
    { outcome: "errored", cause: "MCP_TEST_DATA_STORE_REFUSED" },
  ]);
  shown.push(await blind.mcp("get_workflow_execution", { executionId: own.results[0].runId }));
  for (const caseId of [saved, probe]) shown.push(await blind.mcp("get_test_case", { caseId }));
  expect(JSON.stringify(shown)).not.toContain("stored-value");
});
