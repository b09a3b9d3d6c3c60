import { afterAll, beforeAll, expect, test } from "vitest";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, post, save } from "../support/workflows";

let greenroom, service, client;
beforeAll(async () => {
  service = await startService();
  greenroom = await startGreenroom({ allowHosts: [service.host] });
  const { admin, connect } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  client = await connect("build");
});
afterAll(async () => {
  await greenroom.stop();
  service.close();
});

const rpc = (method, params, headers = {}) =>
  client.post("/api/mcp", JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }), {
    accept: "application/json, text/event-stream",
    ...headers,
  });

test.each(["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])("speaks %s", async (protocolVersion) => {
  const response = await rpc("initialize", {
    protocolVersion,
    capabilities: {},
    clientInfo: { name: "sample", version: "1" },
  });
  expect((await response.json()).result).toMatchObject({ protocolVersion, serverInfo: { name: "greenroom" } });
});

test("speaks 2026-07-28", async () => {
  const modern = await client.openMcp({ versionNegotiation: { mode: { pin: "2026-07-28" } } });
  expect(modern.getNegotiatedProtocolVersion()).toBe("2026-07-28");
  expect((await modern.callTool({ name: "list_teams", arguments: {} })).structuredContent.items).toHaveLength(1);
});

test("?toolsets narrows the list", async () => {
  const { tools } = await (await client.openMcp({ query: "?toolsets=runs" })).listTools();
  expect(tools.map(({ name }) => name)).toContain("run_workflow_test");
  expect(tools.map(({ name }) => name)).not.toContain("get_workflow");
  expect((await client.post("/api/mcp?toolsets=nope", "{}")).status).toBe(400);
});

test("a page on another origin is refused, even with a token", async () => {
  expect((await rpc("tools/list", {}, { origin: "https://elsewhere.example" })).status).toBe(403);
  expect((await rpc("tools/list", {}, { origin: greenroom.url })).status).toBe(200);
});

test("a waiting call sends progress", async () => {
  const workflowId = await save(client, chain(post(`${service.url}/hang/progress`)));
  const progress = [];
  const onprogress = (note) => progress.push(note) && service.sentTo("/hang/progress").length > 0 && service.release();
  expect(await client.mcp("run_workflow_test", { workflowId, ...freshKey() }, { onprogress })).toMatchObject({
    status: "succeeded",
  });
  expect(progress[0].progress).toBeGreaterThan(0);
});

test("a dropped connection cancels nothing", async () => {
  const args = {
    workflowId: await save(client, chain(post(`${service.url}/hang/drop`), post(`${service.url}/next`))),
    ...freshKey(),
  };
  const dropping = await client.openMcp();
  const lost = dropping.callTool({ name: "run_workflow_test", arguments: args }).catch(() => "lost");
  await expect.poll(() => service.sentTo("/hang/drop").length).toBe(1);
  await dropping.close();
  expect(await lost).toBe("lost");
  service.release();
  expect(await client.mcp("run_workflow_test", args)).toMatchObject({ status: "succeeded" });
  expect(service.sentTo("/next")).toHaveLength(1);
});

test("workflows can be attached as resources, and completed by name for the prompt", async () => {
  const definition = { ...chain(), name: "Attach me" };
  await save(client, definition);
  const mcp = await client.openMcp();
  const { uri } = (await mcp.listResources()).resources.find(({ name }) => name === "Attach me");
  expect(JSON.parse((await mcp.readResource({ uri })).contents[0].text).definition).toEqual(definition);
  const stranger = await greenroom.workspace().admin.openMcp();
  await expect(stranger.readResource({ uri })).rejects.toThrow("You reach no workspace");

  const ref = { type: "ref/prompt", name: "test_workflow" };
  const { values } = (await mcp.complete({ ref, argument: { name: "workflow", value: "attach" } })).completion;
  expect(values).toEqual(["Attach me"]);
  const { messages } = await mcp.getPrompt({ name: ref.name, arguments: { workflow: values[0] } });
  expect(messages[0].content.text).toContain('"Attach me"');
});
