import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { LIMITS } from "@/lib/limits";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startModelProvider, USAGE } from "../support/model-provider";
import { chain, save, set } from "../support/workflows";

let greenroom, provider;
beforeAll(async () => {
  provider = await startModelProvider();
  greenroom = await startGreenroom({ allowHosts: [provider.host] });
});
afterAll(() => Promise.all([greenroom.stop(), provider.close()]));

const inputSchema = { type: "object", required: ["n"], properties: { n: { type: "number" } } };
const doubler = { ...chain(set({ twice: "{{ 1.body.n * 2 }}" })), inputSchema };
const proposing = (...cases) => ({ text: JSON.stringify({ cases }) });
const sent = (requests) => JSON.stringify(requests.at(-1).body);

async function setUp(replies, definition = doubler) {
  const workspace = greenroom.workspace();
  const requests = await provider.addModel(workspace.admin, replies);
  return { ...workspace, requests, workflowId: await save(workspace.admin, definition) };
}

test("proposals are sifted, metered, not saved, and ready for create_test_case", async () => {
  const { admin, connect, workflowId, requests } = await setUp([
    proposing(
      { name: "Two", input: { n: 2 }, expectedOutput: { twice: 4 }, writeMode: "execute", mocks: null },
      { name: "Text", input: { n: "2" } },
      { name: "Text, expected to fail", input: { n: "3" }, expectedFailure: { code: "INVALID_INPUT" } },
      { name: "One again", input: { n: 1 } },
      { name: "Two again", input: { n: 2 } },
      { name: "No such step", input: { n: 5 }, mocks: [{ stepNumber: 9, output: 1 }] },
      "no case",
      { name: "Zero", input: { n: 0 } },
      { name: "One too many", input: { n: 7 } },
    ),
  ]);
  await admin.rest("create_test_case", { workflowId, name: "The first case", input: { n: 1 } });
  const client = await connect("build");
  const result = await client.mcp("generate_test_cases", { workflowId, count: 2, instructions: "Look at zero" });

  expect(result.dropped).toEqual({ inputMismatch: 2, duplicate: 2, invalid: 2, overBudget: 0 });
  expect(result.proposals.map(({ name }) => name)).toEqual(["Two", "Zero"]);
  for (const text of ["The first case", "1.body.n * 2", "Look at zero"]) expect(sent(requests)).toContain(text);
  expect((await admin.rest("get_test_cases", { workflowId })).items).toHaveLength(1);
  expect((await admin.rest("get_usage")).aiTokens).toBe(USAGE.input + USAGE.output);

  for (const proposal of result.proposals)
    expect(await client.mcp("create_test_case", proposal)).toMatchObject({ writeMode: "preview" });
  expect((await client.mcp("run_test_cases", { workflowId, ...freshKey() })).counts.passed).toBe(3);
});

test("the model is shown agents, but no credential, no store's data, and no more than the limit", async () => {
  const agent = { key: "ai/agent", params: { prompt: "Triage the sample", tools: [] } };
  const headers = { Authorization: "Bearer a-sample-credential" };
  const request = { key: "http/request", params: { url: "https://example.com/a-sample-secret", headers } };
  const large = Array.from({ length: 100 }, () => set({ text: "x".repeat(15_000) }));
  const { admin, connect, workflowId, requests } = await setUp([proposing()], chain(agent, request, ...large));
  await admin.rest("set_secret", { name: "SAMPLE", value: "a-sample-secret", hosts: ["example.com"] });
  await (await connect("build", { allowSecrets: true })).rest("generate_test_cases", { workflowId });
  expect(sent(requests)).toContain("Triage the sample");
  expect(sent(requests)).not.toMatch(/a-sample-(credential|secret)/);
  expect(sent(requests).length).toBeLessThan(LIMITS.generationBytes);

  await admin.rest("create_data_store", { name: "People" });
  await admin.rest("put_data_store_row", { store: "People", key: "a", value: "stored-sample-value" });
  const reader = await save(admin, chain({ key: "store/get", params: { store: "People", key: "a" } }));
  const { executionId } = await admin.rest("run_workflow_test", {
    workflowId: reader,
    writeMode: "preview",
    ...freshKey(),
  });
  await admin.rest("save_execution_as_test_case", { executionId, name: "From the store" });
  await (await connect("build", { dataStoreData: "none" })).rest("generate_test_cases", { workflowId: reader });
  expect(sent(requests)).toContain("From the store");
  expect(sent(requests)).not.toContain("stored-sample-value");
});

test("no model, no tokens and Stop all are refusals; a model's failure is an error in the result", async () => {
  const { admin } = greenroom.workspace();
  const workflowId = await save(admin, doubler);
  const generate = () => admin.rest("generate_test_cases", { workflowId });
  await expect(generate()).rejects.toMatchObject({
    code: "NOT_FOUND",
    hint: expect.stringContaining("/settings/models"),
  });

  const requests = await provider.addModel(admin, [
    { text: "Gladly!" },
    { status: 500 },
    { text: "{", ending: "hanging" },
  ]);
  expect(await generate()).toMatchObject({ proposals: [], error: { message: expect.stringContaining("not JSON") } });
  expect((await generate()).error).toMatchObject({ code: "HTTP_ERROR", hint: expect.stringContaining("Try again") });

  const inFlight = expect(generate()).rejects.toMatchObject({ code: "MCP_PAUSED" });
  await vi.waitUntil(() => requests.length === 3, 10_000);
  await admin.rest("stop_all_runs");
  await inFlight;
  await expect(generate()).rejects.toMatchObject({ code: "MCP_PAUSED" });
  await admin.rest("resume_runs");
  await admin.rest("update_safeguards", { monthlyAiTokens: 10 });
  await expect(generate()).rejects.toMatchObject({ code: "CREDITS_EXHAUSTED" });
  expect(requests).toHaveLength(3);
});
