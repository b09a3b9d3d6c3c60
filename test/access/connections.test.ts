import { afterAll, beforeAll, expect, test } from "vitest";
import { clientFor } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain, save, saveAndRun } from "../support/workflows";

let greenroom;
beforeAll(async () => {
  greenroom = await startGreenroom();
});
afterAll(() => greenroom.stop());

test("a new workspace and a new connection start with the safe defaults", async () => {
  const { admin, connect } = greenroom.workspace();
  expect(await admin.rest("get_safeguards")).toMatchObject({
    billableRuns: false,
    maxConcurrentRuns: 20,
    monthlyStepCredits: 10_000,
    requestsPerMinute: 600,
  });
  for (const [level, dataStoreData] of Object.entries({
    read: "none",
    build_no_test: "none",
    build: "read",
    full: "write",
    admin: "write",
  })) {
    const { items } = await (await connect(level)).rest("list_teams");
    expect(items[0].connection).toMatchObject({ level, allowSecrets: false, dataStoreData });
  }
});

test("a change and a revocation hold from the next call, and are logged with their values", async () => {
  const { admin, connect } = greenroom.workspace();
  const client = await connect("build", { allowSecrets: true });
  const { connectionId } = client;
  await save(client, chain());
  expect(await admin.rest("update_connection", { connectionId, level: "read" })).toMatchObject({
    level: "read",
    allowSecrets: true,
  });
  await expect(save(client, chain())).rejects.toMatchObject({ code: "PERMISSION_DENIED", status: 403 });
  await admin.rest("revoke_connection", { connectionId });
  await expect(client.rest("list_teams")).rejects.toMatchObject({
    code: "UNAUTHENTICATED",
    message: "This token has been revoked.",
  });

  const { items } = await admin.rest("list_activity");
  expect(items.find(({ action }) => action === "connections.updated")).toMatchObject({
    before: { level: "build" },
    after: { level: "read" },
  });
  expect(items[0]).toMatchObject({ outcome: "refused", actor: { connectionId } });
  const listed = await admin.rest("list_connections", { includeRevoked: true });
  expect(listed.items[0]).toMatchObject({ connectionId, status: "revoked", lastUsedAt: expect.any(String) });
  expect(JSON.stringify([items, listed])).not.toContain(client.token);
});

test("a token expires", async () => {
  const client = await greenroom.workspace().connect("read", { expiresAt: new Date(Date.now() + 2000).toISOString() });
  await expect
    .poll(() => client.rest("list_teams").catch(({ message }) => message), { interval: 250 })
    .toBe("This token has expired.");
});

test("a connection does no more than its owner's role allows", async () => {
  const { as } = greenroom.workspace();
  await expect(save(as("viewer"), chain())).rejects.toMatchObject({
    code: "PERMISSION_DENIED",
    message: expect.stringContaining("viewer"),
  });
  expect(await saveAndRun(as("member"), chain())).toMatchObject({ status: "succeeded" });
  await expect(as("member").rest("create_connection", { name: "More", level: "read" })).rejects.toMatchObject({
    code: "PERMISSION_DENIED",
  });
  await expect(as("member").rest("list_activity")).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
  expect((await as("admin").rest("list_activity")).items).not.toEqual([]);
});

test("a connection with a list sees only those workflows, their runs, and what it makes", async () => {
  const { admin, connect } = greenroom.workspace();
  const [listed, unlisted] = [await saveAndRun(admin, chain()), await saveAndRun(admin, chain())];
  const client = await connect("build", { workflowIds: [listed.workflowId] });
  const own = await save(client, chain());
  expect((await client.rest("list_workflows")).items.map(({ workflowId }) => workflowId)).toEqual([
    own,
    listed.workflowId,
  ]);
  expect((await client.rest("list_workflow_executions")).items.map(({ executionId }) => executionId)).toEqual([
    listed.executionId,
  ]);
  await expect(client.rest("get_workflow_execution", { executionId: unlisted.executionId })).rejects.toMatchObject({
    code: "NOT_FOUND",
  });
  await expect(
    client.rest("run_workflow_test", { workflowId: unlisted.workflowId, idempotencyKey: "k", writeMode: "preview" }),
  ).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("the rate limit counts each connection through both doors, and a flood is folded in the log", async () => {
  const { admin, connect, people } = greenroom.workspace();
  const [flooder, other] = [await connect("read"), await connect("read")];
  // The official client's greeting takes three requests.
  await flooder.mcp("list_teams");
  await admin.rest("update_safeguards", { requestsPerMinute: 20 });
  const responses = await Promise.all(Array.from({ length: 50 }, () => flooder.post("/api/v1/tools/list_teams", "{}")));
  const refused = responses.filter(({ status }) => status === 429);
  expect(refused.length).toBeGreaterThan(30);
  expect(refused.length).toBeLessThan(40);
  expect(Number(refused[0].headers.get("retry-after"))).toBeGreaterThan(0);
  await expect(flooder.mcp("list_teams")).rejects.toMatchObject({ code: "RATE_LIMITED" });
  await other.rest("list_teams");

  await greenroom.stop("SIGTERM");
  await greenroom.start();
  const { items } = await clientFor(greenroom.url, people.admin.token).rest("list_activity", { outcome: "refused" });
  expect(items.length).toBeLessThan(15);
  expect(items.reduce((sum, { count }) => sum + count, 0)).toBe(refused.length + 1);
});

test("a token cannot make a connection in another workspace, or one of the kind oauth", async () => {
  const [{ admin }, other] = [greenroom.workspace(), greenroom.workspace()];
  const create = (more) => admin.rest("create_connection", { name: "Sample client", level: "read", ...more });
  await expect(create({ otherTeamIds: [other.teamId] })).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
  await expect(create({ kind: "oauth" })).rejects.toMatchObject({ code: "INVALID_INPUT" });
  await expect(create({ workflowIds: [await save(other.admin, chain())] })).rejects.toMatchObject({
    code: "NOT_FOUND",
  });
  await expect(admin.rest("approve_client")).rejects.toThrow("for people");
  for (const each of [admin, other.admin]) expect((await each.rest("list_connections")).items).toHaveLength(4);
});
