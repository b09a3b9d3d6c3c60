import { randomUUID } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { LIMITS } from "@/lib/limits";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, code, save, saveAndRun, set } from "../support/workflows";
import { PAST_LIMITS } from "./past-limits";

let greenroom, client;
beforeAll(async () => {
  greenroom = await startGreenroom();
  client = await greenroom.workspace().connect("build");
});
afterAll(() => greenroom.stop());
afterEach(async () => {
  expect(await saveAndRun(client, chain(code("return 6 * 7;")))).toMatchObject({ output: 42 });
  expect(greenroom.output()).not.toContain('"level":"error"');
});

const accept = { accept: "application/json, text/event-stream" };
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

test.each([
  ["cut-off JSON", '{"search": "a', 400, "not valid JSON"],
  ["bytes that are not UTF-8", Buffer.from('{"search": "caf\xe9"}', "latin1"), 400, "not UTF-8"],
  ["a body past the limit", JSON.stringify({ search: "x".repeat(LIMITS.requestBytes) }), 413, "4 MiB"],
])("%s is refused at both doors", async (_, body, status, cause) => {
  for (const path of ["/api/v1/tools/list_workflows", "/api/mcp"]) {
    const response = await client.post(path, body, accept);
    expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(cause)]);
  }
});

test("a body of unstated length is refused once it passes the limit", async () => {
  const body = new Blob(Array(6).fill(" ".repeat(1 << 20))).stream();
  const init = { method: "POST", headers: { authorization: `Bearer ${client.token}` }, body, duplex: "half" };
  expect((await fetch(`${greenroom.url}/api/v1/tools/list_workflows`, init)).status).toBe(413);
});

test("deep nesting is refused at both doors, under any name", async () => {
  for (const name of ["mockTriggerData", "unknownName"]) {
    const args = `{"${name}": {"a": ${nested(200_000)}}}`;
    expect((await client.post("/api/v1/tools/run_workflow_test", args)).status).toBe(
      name === "unknownName" ? 400 : 413,
    );
    const call = `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "run_workflow_test", "arguments": ${args}}}`;
    expect((await (await client.post("/api/mcp", call, accept)).json()).result.isError).toBe(true);
  }
});

test("an empty body, a byte-order mark, objects sent as text and null for an omitted argument are all fine", async () => {
  for (const body of ["", "\uFEFF{}", '{"cursor": null, "teamId": null}'])
    expect((await client.post("/api/v1/tools/list_workflows", body)).status).toBe(200);
  const { workflowId } = await client.mcp("create_workflow", {
    definition: JSON.stringify(chain(set({ n: "{{ 1.body.n }}" }))),
  });
  const args = { workflowId, mockTriggerData: '{"n": 0}', writeMode: "preview", ...freshKey() };
  expect((await client.mcp("run_workflow_test", args)).output).toEqual({ n: 0 });
});

test.each([
  ["list_workflows", [], "must be a JSON object"],
  ["list_workflows", { search: "\u0000" }, "NUL"],
  ["get_workflow", { workflowId: "7" }, "workflowId: Expected an ID"],
  ["get_workflow", {}, "workflowId: Required"],
  ["create_workflow", { definition: "{oops" }, "definition is not valid JSON"],
  ["create_workflow", { definition: chain({ ...set({}), next: [2] }) }, /2.*2/],
  ["create_workflow", { definition: chain(set({}), { ...set({}), next: [2] }) }, /cycle|loop/i],
  ["create_workflow", { definition: chain({ key: "data/sett", params: {} }) }, "data/sett"],
  ["create_workflow", { definition: chain({ ...set({}), next: [9] }) }, "9"],
  ["get_run_counts", { from: "2030-02-30", to: "2030-03-01" }, "from: Expected a day"],
  ["get_run_counts", { from: "2030-01-01", to: "2030-01-01", timeZone: "Mars/Base" }, "timeZone"],
])("%s refuses %j", async (name, args, cause) => {
  await expect(client.rest(name, args)).rejects.toMatchObject({
    code: "INVALID_INPUT",
    status: 400,
    message: expect.stringMatching(cause),
  });
});

test("just past each stated limit, the refusal names it", async () => {
  const { admin } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  for (const [what, limit, named, call] of PAST_LIMITS)
    await expect(call(admin, limit + 1), what).rejects.toMatchObject({
      code: expect.stringMatching(/LIMIT_EXCEEDED|INVALID_/),
      message: expect.stringMatching(new RegExp(`\\b${named}\\b`)),
    });
});

test("a short list's faults are all counted, and a long one's stop at the first", async () => {
  const refusal = (length) => save(client, { name: "Sample", steps: Array(length).fill(0) }).catch((error) => error);
  expect((await refusal(100)).message).toMatch(/and 95 more\.$/);
  expect((await refusal(100_000)).message).toMatch(/^definition\.steps\[0\]: [^;]*$/);
});

test("a long list or map also stops at an item that is too small or has an unknown name", async () => {
  const many = (item) => Array(10_000).fill(item);
  const [step] = chain().steps;
  const actions = Object.fromEntries(many({ status: 0 }).map((fixture, index) => [`a${index}`, fixture]));
  for (const [name, args, first] of [
    [
      "create_workflow",
      { definition: { name: "Sample", steps: many({ ...step, next: [0, 0] }) } },
      "next[0]: Too small",
    ],
    ["create_workflow", { definition: { name: "Sample", steps: many({ ...step, z: 1 }) } }, "steps[0]: Unknown name"],
    ["testJourney", { defaults: { mocks: { actions } }, formId: randomUUID() }, "actions.a0: Expected a fixture"],
  ]) {
    const { message } = await client.rest(name, args).catch((error) => error);
    expect(message.replace(/; \S+ Nothing after it was checked/, "").split("; ")).toEqual([
      expect.stringContaining(first),
    ]);
  }
});

test("an unknown tool is refused with the nearest name", async () => {
  for (const door of ["rest", "mcp"])
    await expect(client[door]("list_workflow")).rejects.toMatchObject({
      code: "NOT_FOUND",
      hint: "Did you mean list_workflows?",
    });
});

test("a draft with an error is saved, says so, and does not run", async () => {
  const saved = await client.rest("create_workflow", { definition: chain(set({ a: "{{ 3.b }}" }), set({ b: 1 })) });
  expect(saved).toMatchObject({ valid: false, problems: [{ stepNumber: 2, severity: "error" }] });
  const args = { workflowId: saved.workflowId, writeMode: "preview", ...freshKey() };
  await expect(client.rest("run_workflow_test", args)).rejects.toMatchObject({
    code: "INVALID_INPUT",
    hint: saved.problems[0].fix,
  });
});

test.each([
  ["never ends", "for (;;);", 1, "STEP_TIMEOUT"],
  ["never ends inside a regular expression", "return /(a+)+$/.test('a'.repeat(60) + '!');", 1, "STEP_TIMEOUT"],
  ["eats memory", "const kept = []; for (;;) kept.push(new Array(1e6).fill(1));", 30, "LIMIT_EXCEEDED"],
])("code that %s fails its step", async (_, source, timeoutSeconds, failure) => {
  const workflowId = await save(client, chain({ ...code(source), timeoutSeconds }));
  const run = await client.mcp("run_workflow_test", { workflowId, writeMode: "preview", ...freshKey() });
  expect(run).toMatchObject({ status: "failed", failure: { stepNumber: 2, code: failure } });
});

test("a 64-bit ID in an argument is kept exact", async () => {
  const workflowId = await save(client, chain(set({ id: "{{ 1.body.id }}" })));
  const args = `{"workflowId": "${workflowId}", "idempotencyKey": "long", "writeMode": "preview", "mockTriggerData": {"id": 1234567890123456789}}`;
  const { result } = await (await client.post("/api/v1/tools/run_workflow_test", args)).json();
  expect(result.output).toEqual({ id: "1234567890123456789" });
});
