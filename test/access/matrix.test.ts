// Every operation, against every level, held by every role, through both doors.
import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connections } from "@/db/schema/connections";
import { LEVELS, ROLES } from "@/lib/access/levels";
import { issueToken } from "@/lib/access/tokens";
import { OPERATIONS } from "@/lib/operations/catalogue";
import { clientFor } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, post, saveAndRun } from "../support/workflows";

// Written out, not read from the rules, so that it can disagree with them.
const READING = ["read"];
const BUILDING = [...READING, "edit"];
const TESTING = [...BUILDING, "test"];
const OPERATING = [...TESTING, "operate"];
const ADMINISTERING = [...OPERATING, "connect", "disconnect", "administer"];
const upToFull = { read: READING, build_no_test: BUILDING, build: TESTING, full: OPERATING };
const HOLDS = {
  viewer: Object.fromEntries(LEVELS.map((level) => [level, READING])),
  member: { ...upToFull, admin: OPERATING },
  admin: { ...upToFull, admin: ADMINISTERING },
  owner: { ...upToFull, admin: ADMINISTERING },
};

let greenroom, workspace;
const issued = {};

beforeAll(async () => {
  greenroom = await startGreenroom({
    seed: (db, [{ teamId, people }]) =>
      db.transaction(async (tx) => {
        for (const [role, level] of ROLES.flatMap((held) => LEVELS.map((granted) => [held, granted]))) {
          const connection = { name: `${role} ${level}`, level, allowSecrets: false, dataStoreData: "none" };
          const [id, grantId] = [randomUUID(), randomUUID()];
          await tx.insert(connections).values({
            ...connection,
            id,
            grantId,
            kind: "token",
            responseBytes: 65_536,
            workspaceId: teamId,
            userId: people[role].userId,
          });
          issued[connection.name] = { connectionId: id, token: await issueToken(tx, grantId) };
        }
      }),
  });
  workspace = greenroom.workspace();
});
afterAll(() => greenroom.stop());

describe.each(ROLES)("held by a %s", (role) => {
  test.each(LEVELS)("%s reaches its own tools and no others", async (level) => {
    const { token, connectionId } = issued[`${role} ${level}`];
    const client = clientFor(greenroom.url, token);
    const reaches = (door) =>
      OPERATIONS.filter(
        ({ permission, toolset }) =>
          HOLDS[role][level].includes(permission) && (door === "rest" || toolset !== "admin"),
      );
    const names = (tools) => tools.map(({ name }) => name);

    // Permission is checked before the arguments, so a bad argument shows that a call got past it, and changes nothing.
    for (const door of ["rest", "mcp"]) {
      const codes = await Promise.all(
        OPERATIONS.map(({ name }) => client[door](name, { noSuchArgument: 1 }).catch(({ code }) => [name, code])),
      );
      expect(codes).toEqual(
        OPERATIONS.map((operation) => [
          operation.name,
          reaches(door).includes(operation) ? "INVALID_INPUT" : "PERMISSION_DENIED",
        ]),
      );
    }
    expect(names(await client.tools())).toEqual(names(reaches("mcp")));
    const { tools } = await workspace.admin.rest("describe_connection", { connectionId });
    expect([names(tools), names(tools.filter(({ overMcp }) => overMcp))]).toEqual([
      names(reaches("rest")),
      names(reaches("mcp")),
    ]);
  });
});

test("What can this do? follows each change, and explains a step's refusal", async () => {
  const { admin, connect } = greenroom.workspace();
  await admin.rest("set_secret", { name: "TOKEN", value: "a sample secret value", hosts: ["api.example.com"] });
  await admin.rest("create_data_store", { name: "orders" });
  const builder = await connect("build");
  const { connectionId } = builder;
  const view = () => admin.rest("describe_connection", { connectionId });
  const allowed = ({ abilities }) => Object.keys(abilities).filter((name) => abilities[name].allowed);

  expect(allowed(await view())).toEqual(["preview", "readStores"]);
  await saveAndRun(builder, chain(post("https://api.example.com/", "{{ $secret.TOKEN }}")));
  expect(await view()).toMatchObject({
    secrets: [],
    dataStores: ["orders"],
    workflows: { total: 1 },
    lastRefusal: {
      code: "MCP_TEST_SECRETS_REFUSED",
      summary: "tried to run step 2 of “Sample workflow”",
      hint: expect.stringContaining("/inbox"),
    },
  });

  await admin.rest("update_safeguards", { billableRuns: true });
  await admin.rest("update_connection", { connectionId, allowSecrets: true, dataStoreData: "none", workflowIds: [] });
  expect(allowed(await view())).toEqual(["preview", "execute", "useSecrets"]);
  expect(await view()).toMatchObject({
    secrets: [{ name: "TOKEN", hosts: ["api.example.com"] }],
    dataStores: [],
    workflows: { total: 0 },
  });

  await admin.rest("revoke_connection", { connectionId });
  expect([allowed(await view()), (await view()).tools]).toEqual([[], []]);
});
