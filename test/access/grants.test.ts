import { afterAll, beforeAll, expect, test } from "vitest";
import { openDashboard } from "../support/dashboard";
import { chain } from "../support/workflows";

let dashboard;
beforeAll(async () => {
  dashboard = await openDashboard();
});
afterAll(() => dashboard.close());

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();

test("a member may narrow, but never widen, a connection to which an admin gave secrets", async () => {
  const { admin, member } = dashboard.workspace();
  const save = async () => (await member.call("create_workflow", { definition: chain() })).workflowId;
  const [allowed, other] = [await save(), await save()];
  const { connectionId } = await member.call("create_connection", { name: "Sample client", level: "build" });
  const granted = { allowSecrets: true, dataStoreData: "none", workflowIds: [allowed], expiresAt: inDays(7) };
  const change = (changes, by = member) => by.call("update_connection", { connectionId, ...changes });
  await expect(change(granted)).rejects.toThrow("may not grant the use of secrets.");
  await change(granted, admin);

  for (const [changes, what] of [
    [{ workflowIds: null }, "more workflows"],
    [{ workflowIds: [other] }, "more workflows"],
    [{ expiresAt: null }, "more time"],
    [{ expiresAt: inDays(8) }, "more time"],
    [{ level: "full" }, "the level Full access"],
    [{ dataStoreData: "read" }, "the Data Store level read"],
  ])
    await expect(change(changes)).rejects.toThrow(`may not grant ${what} to a connection that has the use of secrets.`);

  const narrower = { name: "Renamed", level: "read", workflowIds: [], expiresAt: inDays(1) };
  expect(await change(narrower)).toMatchObject({ ...narrower, allowSecrets: true });
  const withoutSecrets = { allowSecrets: false, level: "full", workflowIds: null, expiresAt: null };
  expect(await change(withoutSecrets)).toMatchObject(withoutSecrets);
});

test("the list gives the level that the owner's role leaves a connection", async () => {
  const { admin, member } = dashboard.workspace();
  await member.call("create_connection", { name: "Sample client", level: "full" });
  await admin.call("update_member", { userId: member.userId, role: "viewer" });
  expect((await admin.call("list_connections")).items[0]).toMatchObject({ level: "full", effectiveLevel: "read" });
});
