import { Ajv2020 } from "ajv/dist/2020";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { LEVELS } from "@/lib/access/levels";
import { PERMISSIONS } from "@/lib/access/permissions";
import { OPERATIONS } from "@/lib/operations/catalogue";
import { noBrowser } from "../support/browser";
import { clientFor } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { EVIDENCE_CALLS } from "../support/sample-browser-calls";
import { SAMPLE_CALLS } from "../support/sample-calls";

const ajv = new Ajv2020({ strict: true, allowUnionTypes: true, validateFormats: false });
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const forConnections = OPERATIONS.filter(({ permission }) => PERMISSIONS[permission].level !== null);

let greenroom, ours, theirs, openApi, tools;
const atLevel = {};

beforeAll(async () => {
  greenroom = await startGreenroom();
  [ours, theirs] = [greenroom.workspace(), greenroom.workspace()];
  for (const { admin } of [ours, theirs])
    await admin.rest("update_safeguards", { requestsPerMinute: 1_000_000, billableRuns: true });
  for (const level of LEVELS) atLevel[level] = await ours.connect(level);
  openApi = await (await fetch(`${greenroom.url}/api/openapi.json`)).json();
  tools = await ours.admin.tools();
});
afterEach(() => Promise.all([ours, theirs].map(({ admin }) => admin.rest("resume_runs"))));
afterAll(() => greenroom.stop());

test("every operation has a sample call, and a name of its own", () => {
  expect(Object.keys(SAMPLE_CALLS).sort()).toEqual(OPERATIONS.map(({ name }) => name).sort());
});

test("tools/list shows each level what it may call, and never the admin toolset", async () => {
  for (const level of LEVELS) {
    const expected = forConnections.filter(
      ({ permission, toolset }) =>
        toolset !== "admin" && LEVELS.indexOf(PERMISSIONS[permission].level) <= LEVELS.indexOf(level),
    );
    expect((await atLevel[level].tools()).map(({ name }) => name)).toEqual(expected.map(({ name }) => name));
  }
});

function* subschemas(schema) {
  if (typeof schema !== "object" || schema === null) return;
  yield schema;
  for (const inner of [
    ...Object.values(schema.properties ?? {}),
    schema.items,
    schema.additionalProperties,
    ...(schema.anyOf ?? []),
  ]) {
    yield* subschemas(inner);
  }
}

/** What differs between two calls that did the same thing: the IDs of what they made, and times. */
const alike = (result) =>
  JSON.stringify(result, (key, value) =>
    /(Ms|At|Time|[dD]uration)$|^(id|testId|caseIds?|webhookUrl)$/.test(key) ? typeof value : value,
  ).replace(UUID, "ID");

const withSamples = forConnections.filter(({ name }) => !(noBrowser && name in EVIDENCE_CALLS));

describe.each(withSamples)("$name", ({ name, permission, toolset, action }) => {
  const sample = (workspace = ours) => SAMPLE_CALLS[name](workspace);
  const doors = toolset === "admin" ? ["rest"] : ["rest", "mcp"];
  const needed = PERMISSIONS[permission].level;

  test("401 with no token or an unknown one", async () => {
    const call = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: {} } });
    for (const authorization of ["", "Bearer gr_unknown"]) {
      const stranger = clientFor(greenroom.url, "");
      const rest = await stranger.post(`/api/v1/tools/${name}`, "{}", { authorization });
      expect([rest.status, (await rest.json()).error.code]).toEqual([401, "UNAUTHENTICATED"]);
      const mcp = await stranger.post("/api/mcp", call, { authorization });
      expect([mcp.status, mcp.headers.get("www-authenticate")]).toEqual([401, expect.stringMatching(/^Bearer/)]);
    }
  });

  test.runIf(needed !== "read")("403 below its level, with the way to get it", async () => {
    const args = await sample();
    for (const level of LEVELS.slice(0, LEVELS.indexOf(needed))) {
      for (const door of doors) {
        await expect(atLevel[level][door](name, args)).rejects.toMatchObject({
          code: "PERMISSION_DENIED",
          hint: expect.stringContaining("/settings/mcp"),
        });
      }
    }
    const { items } = await ours.admin.rest("list_activity", { outcome: "refused", limit: 1 });
    expect(items[0]).toMatchObject({ tool: name, outcome: "refused", error: { code: "PERMISSION_DENIED" } });
  });

  test.runIf(toolset === "admin")("403 over MCP, even for an Admin token", async () => {
    await expect(atLevel.admin.mcp(name, await sample())).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
  });

  test("404 for another workspace, or for its IDs", async () => {
    const foreign = await sample(theirs);
    for (const door of doors) {
      await expect(ours.admin[door](name, { ...foreign, teamId: theirs.teamId })).rejects.toMatchObject({
        code: "NOT_FOUND",
      });
      const { idempotencyKey, ...rest } = foreign;
      if (JSON.stringify(rest).match(UUID))
        await expect(ours.admin[door](name, foreign)).rejects.toMatchObject({ code: "NOT_FOUND" });
    }
  });

  test("400 for an unknown argument, with the nearest known name", async () => {
    const args = { ...(await sample()), team_id: ours.teamId };
    for (const door of doors) {
      await expect(ours.admin[door](name, args)).rejects.toMatchObject({
        code: "INVALID_INPUT",
        message: expect.stringContaining('did you mean "teamId"'),
      });
    }
  });

  test("200 at its level, as OpenAPI describes, and the same through both doors", async () => {
    const { post } = openApi.paths[`/api/v1/tools/${name}`];
    const args = await sample();
    expect(ajv.validate(post.requestBody.content["application/json"].schema, args), ajv.errorsText()).toBe(true);
    const reply = await (await atLevel[needed].post(`/api/v1/tools/${name}`, JSON.stringify({ input: args }))).json();
    expect(reply.error).toBeUndefined();
    expect(ajv.validate(post.responses[200].content["application/json"].schema, reply), ajv.errorsText()).toBe(true);

    const { items } = await ours.admin.rest("list_activity", {
      connectionId: atLevel[needed].connectionId,
      outcome: "ok",
      limit: 10,
    });
    // The runs that a call starts may be logged after it.
    const logged = items.filter(({ tool }) => tool === name);
    if (action) expect(logged).toContainEqual(expect.objectContaining({ action, door: "rest", address: "127.0.0.1" }));
    else expect(logged).toEqual([]);

    if (!doors.includes("mcp")) return;
    if (action) expect(alike(await atLevel[needed].mcp(name, await sample()))).toBe(alike(reply.result));
    else expect(await atLevel[needed].mcp(name, args)).toEqual(reply.result);
  });

  test.runIf(toolset !== "admin")("a picky client accepts its schemas", () => {
    const tool = tools.find((listed) => listed.name === name);
    expect(name).toMatch(/^\w{1,64}$/);
    expect(tool.description.length).toBeLessThan(2048);
    expect(tool.annotations).toMatchObject({
      readOnlyHint: action === null,
      destructiveHint: expect.any(Boolean),
      openWorldHint: expect.any(Boolean),
    });
    for (const schema of [tool.inputSchema, tool.outputSchema]) {
      expect(schema.type).toBe("object");
      expect(Object.keys(schema).filter((key) => /Of$/.test(key))).toEqual([]);
      expect(JSON.stringify(schema)).not.toContain('"$ref"');
      for (const part of subschemas(schema)) if (part.type === "array") expect(part.items).toBeDefined();
      expect(() => ajv.compile(schema)).not.toThrow();
    }
    for (const [argument, schema] of Object.entries(tool.inputSchema.properties)) {
      if (argument.endsWith("Id")) expect(schema.description, `${argument} says where it comes from`).toBeTruthy();
    }
  });
});
