import { eq } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { workspaces } from "@/db/schema/tenants";
import { startGreenroom } from "../support/greenroom";
import { startMcp } from "./mcp-service";
import { expectSafeguards, workspaceWith } from "./support";

let greenroom, mcp, stopped;
const newTeam = (more = {}) =>
  workspaceWith(greenroom, { name: "TOOLS", type: "mcp", url: `${mcp.url}/modern`, ...more });
const call = (tool, args = {}) => ({ key: "mcp/call_tool", params: { integration: "TOOLS", tool, arguments: args } });
const list = (client, args = {}) => client.mcp("list_integration_tools", { integration: "TOOLS", ...args });

beforeAll(async () => {
  mcp = await startMcp();
  const seed = (db, [{ teamId }]) => db.update(workspaces).set({ stopped: true }).where(eq(workspaces.id, teamId));
  greenroom = await startGreenroom({ allowHosts: [mcp.host], seed });
  stopped = await newTeam();
});
afterAll(() => Promise.all([greenroom.stop(), mcp.close()]));

describe.each(["modern", "legacy"])("a %s server", (era) => {
  let team;
  beforeAll(async () => void (team = await newTeam({ url: `${mcp.url}/${era}` })));

  test("a tool is a write, whatever it claims, until an admin marks it as read", async () => {
    await expectSafeguards(team, call("add", { a: 1, b: 2 }), () => mcp.calls.length);
    await team.edit({ readTools: ["add"] });
    const { output } = await team.run(call("add", { a: 1, b: 2 }), { writeMode: "preview" });
    expect(output).toEqual({ text: "3", structuredContent: { sum: 3 }, content: [{ type: "text", text: "3" }] });
    expect((await team.run(call("create_ticket"), { writeMode: "preview" })).output.preview).toBe(true);
    await expect.poll(() => mcp.sessions.size).toBe(0);
  });

  test("an echoed credential is masked", async () => {
    expect((await team.run(call("create_ticket"))).output.text).toBe("Opened with [secret:TOOLS]");
  });

  test.each([
    ["fail", "SERVICE_ERROR", "The tool fail failed: The project is closed."],
    ["add", "SERVICE_ERROR", "expected number"],
    ["unknown", "SERVICE_ERROR", "unknown not found"],
    ["429", "SERVICE_ERROR", "is limiting requests"],
    ["503", "SERVICE_ERROR", "HTTP 503"],
    ["421", "HTTP_ERROR", "the same request again"],
    ["large", "LIMIT_EXCEEDED", "larger than 2 MiB"],
    ["silent", "OUTCOME_UNKNOWN", "without an answer"],
    ["hang", "STEP_TIMEOUT", ""],
  ])("%s fails the step, and is called once", async (tool, code, words) => {
    const before = mcp.calls.length;
    const { failure } = await team.run({ ...call(tool), timeoutSeconds: tool === "hang" ? 1 : 10 });
    expect(failure).toMatchObject({ code, message: expect.stringContaining(words) });
    expect(mcp.calls.slice(before)).toEqual([tool]);
  });
});

test("the connection test counts the tools, with the credential in the header that the admin named", async () => {
  expect((await (await newTeam({ authHeader: "X-API-Key" })).check()).message).toBe("The server offers 5 tools.");
  expect((await (await newTeam({ credential: null })).check()).message).toContain("does not accept the credential");
});

test("list_integration_tools pages, searches, and keeps within the response budget", async () => {
  const { client, connect } = await newTeam({ readTools: ["fail"] });
  const first = await list(client, { limit: 2 });
  expect(first.items).toMatchObject([
    { name: "add", effect: "write", claimsReadOnly: true, inputSchema: { required: ["a", "b"] } },
    { name: "create_ticket" },
  ]);
  expect(await list(client, { cursor: first.nextCursor })).toMatchObject({
    items: [{ name: "fail", effect: "read" }, { name: "hang" }, { name: "large", inputSchema: { type: "object" } }],
    nextCursor: null,
  });
  const small = await connect("build", { allowSecrets: true, responseBytes: 8192 });
  expect((await list(small, { search: "LAR" })).items).toMatchObject([{ name: "large", inputSchema: null }]);
});

test("list_integration_tools needs the secrets permission, and Stop all blocks it", async () => {
  const { connect, admin } = await newTeam();
  expect(await list(await connect("build"))).toMatchObject({
    items: [],
    failure: { code: "MCP_TEST_SECRETS_REFUSED" },
  });
  const { items } = await admin.rest("list_activity", { outcome: "refused" });
  expect(items).toMatchObject([{ tool: "list_integration_tools" }]);
  await expect(list(stopped.client)).rejects.toMatchObject({ code: "MCP_PAUSED" });
});
