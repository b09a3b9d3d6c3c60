import { sql } from "drizzle-orm";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { systemDb } from "@/db/client";
import { ROLES } from "@/lib/access/levels";
import { openDashboard, outcomesOf, rest, tokenOf, visitor } from "../../support/dashboard";
import { startService } from "../../support/service";
import { chain, post, set } from "../../support/workflows";

let dashboard, service;
beforeAll(async () => {
  service = await startService();
  dashboard = await openDashboard({ GREENROOM_ALLOW_HOSTS: service.host });
});
afterAll(() => Promise.all([dashboard.close(), service.close()]));

const denied = { code: "PERMISSION_DENIED" };
const roleOf = async (person) => (await person.seats())[0]?.role;
const lastEntry = async (admin) => (await admin.call("list_activity", { outcome: "ok", limit: 1 })).items[0];

test("a change of role is logged, and binds the person's token from its next call", async () => {
  const { owner, admin } = dashboard.workspace();
  await rest(admin.token, "list_members");
  await owner.call("update_member", { userId: admin.userId, role: "viewer" });
  await expect(rest(admin.token, "list_members")).rejects.toMatchObject(denied);
  expect(await lastEntry(owner)).toMatchObject({
    action: "members.updated",
    target: { id: admin.userId },
    before: { role: "admin" },
    after: { role: "viewer" },
  });
});

test("only an owner in person makes, changes or removes an owner", async () => {
  const { owner, admin, member } = dashboard.workspace();
  const attempts = [
    ["update_member", { userId: admin.userId, role: "owner" }],
    ["update_member", { userId: owner.userId, role: "admin" }],
    ["remove_member", { userId: owner.userId }],
    ["transfer_ownership", { userId: admin.userId }],
  ];
  for (const [name, args] of attempts) {
    await expect(admin.call(name, args)).rejects.toMatchObject(denied);
    await expect(rest(owner.token, name, args)).rejects.toMatchObject(denied);
  }
  await expect(member.call("update_member", { userId: member.userId, role: "admin" })).rejects.toMatchObject(denied);
  await owner.call("transfer_ownership", { userId: member.userId });
  expect([await roleOf(owner), await roleOf(member)]).toEqual(["admin", "owner"]);
});

test("the last owner can neither step down nor leave", async () => {
  const { owner } = dashboard.workspace();
  await expect(owner.call("leave_workspace")).rejects.toThrow("must keep an owner");
  await expect(owner.call("update_member", { userId: owner.userId, role: "admin" })).rejects.toThrow("must keep");
  await expect(owner.call("transfer_ownership", { userId: owner.userId })).rejects.toThrow("already");
  expect(await roleOf(owner)).toBe("owner");
});

test("two owners who remove each other, or leave, at once leave one", async () => {
  for (const name of ["remove_member", "leave_workspace"]) {
    const { owner, admin } = dashboard.workspace();
    await owner.call("update_member", { userId: admin.userId, role: "owner" });
    const call = (one, other) => one.call(name, name === "remove_member" ? { userId: other.userId } : {});
    const outcomes = await outcomesOf([call(owner, admin), call(admin, owner)]);
    expect(outcomes.filter((outcome) => outcome === "ok")).toHaveLength(1);
    expect([await roleOf(owner), await roleOf(admin)].sort()).toEqual(["owner", undefined]);
  }
});

test("whatever races, an owner remains", async () => {
  const [who, role] = [fc.constantFrom(...ROLES), fc.constantFrom(...ROLES)];
  const name = fc.constantFrom("update_member", "remove_member", "transfer_ownership", "leave_workspace");
  const property = fc.asyncProperty(fc.array(fc.tuple(who, name, who, role), { minLength: 8 }), async (calls) => {
    const team = dashboard.workspace();
    for (const other of ["admin", "member"])
      await team.owner.call("update_member", { userId: team[other].userId, role: "owner" });
    const outcomes = await outcomesOf(
      calls.map(([actor, tool, target, to]) =>
        team[actor].call(tool, {
          ...(tool !== "leave_workspace" && { userId: team[target].userId }),
          ...(tool === "update_member" && { role: to }),
        }),
      ),
    );
    expect(outcomes).not.toContain("INTERNAL_ERROR");
    expect(await Promise.all(ROLES.map((person) => roleOf(team[person])))).toContain("owner");
  });
  await fc.assert(property, { seed: 4, numRuns: 15, endOnFailure: true });
});

test.each(["removed", "left"])("%s: the connections end for good", async (how) => {
  const { owner, member } = dashboard.workspace();
  await (how === "left" ? member.call("leave_workspace") : owner.call("remove_member", { userId: member.userId }));
  expect(await lastEntry(owner)).toMatchObject({
    action: `members.${how}`,
    before: { role: "member" },
    after: { role: null, revokedConnections: 1 },
  });
  expect(await member.seats()).toEqual([]);
  await expect(rest(member.token, "list_teams")).rejects.toMatchObject({ code: "UNAUTHENTICATED" });

  const { link } = await owner.call("create_invitation", { email: member.email });
  await member.account("acceptInvitation", { token: tokenOf(link) });
  expect(await roleOf(member)).toBe("member");
  await expect(rest(member.token, "list_teams")).rejects.toThrow("revoked");
});

test("a workspace is renamed and moved to another time zone", async () => {
  const { admin } = dashboard.workspace();
  await expect(admin.call("update_workspace", { timeZone: "Nowhere" })).rejects.toThrow("timeZone");
  await admin.call("update_workspace", { name: "Renamed", timeZone: "Asia/Tokyo" });
  expect((await admin.call("list_teams")).items).toMatchObject([{ name: "Renamed", timeZone: "Asia/Tokyo" }]);
  expect(await lastEntry(admin)).toMatchObject({ before: { timeZone: "UTC" }, after: { name: "Renamed" } });
});

test("an owner in person deletes a workspace by its name, with all that it holds and nothing else", async () => {
  const [{ teamId, owner, admin }, other] = [dashboard.workspace(), dashboard.workspace()];
  const { workflowId } = await owner.call("create_workflow", { definition: chain(set({ a: 1 })) });
  await rest(owner.token, "run_workflow_test", { workflowId, writeMode: "preview", idempotencyKey: teamId });
  await owner.call("create_invitation", { email: "invited@example.com" });
  const { name } = (await owner.seats())[0].workspace;
  await expect(admin.call("delete_workspace", { name })).rejects.toMatchObject(denied);
  await expect(rest(owner.token, "delete_workspace", { name })).rejects.toMatchObject(denied);
  await expect(owner.call("delete_workspace", { name: "Another" })).rejects.toThrow("not this workspace's name");

  const count = async (from) => (await systemDb().execute(sql.raw(`select count(*)::int from ${from}`)))[0].count;
  const tokens = await count("tokens");
  await owner.call("delete_workspace", { name });
  const tables = await systemDb().execute(
    sql`select table_name from information_schema.columns where column_name = 'workspace_id'`,
  );
  expect(tables.length).toBeGreaterThan(8);
  for (const { table_name: table } of tables) expect(await count(`${table} where workspace_id = '${teamId}'`)).toBe(0);
  expect(await count("tokens")).toBe(tokens - 4);
  expect((await rest(other.owner.token, "list_members")).items).toHaveLength(4);

  const made = await owner.account("createOwnWorkspace", { name: "Fresh start" });
  expect(await owner.seats()).toMatchObject([{ role: "owner", workspace: { id: made.teamId } }]);
  await expect(visitor().account("createOwnWorkspace", { name: "No" })).rejects.toThrow("signed out");
});

test.each(["remove_member", "delete_workspace"])("after %s, a run in flight makes no further call", async (tool) => {
  const { teamId, owner, admin } = dashboard.workspace();
  await owner.call("update_safeguards", { billableRuns: true });
  const definition = chain(post(`${service.url}/hang/${tool}`), post(`${service.url}/after`));
  const { workflowId } = await owner.call("create_workflow", { definition });
  const args = { workflowId, writeMode: "execute", idempotencyKey: teamId };
  const ended = rest(admin.token, "run_workflow_test", args).catch((error) => error);
  await expect.poll(() => service.sentTo(`/hang/${tool}`)).toHaveLength(1);
  const { name } = (await owner.seats())[0].workspace;
  await owner.call(tool, tool === "remove_member" ? { userId: admin.userId } : { name });
  service.release();
  expect(await ended).toMatchObject(tool === "remove_member" ? { status: "failed" } : { code: "NOT_FOUND" });
  expect(service.sentTo("/after")).toEqual([]);
});

test("deleting a workspace cascades to every table that holds its rows", async () => {
  const stranded = await systemDb().execute(sql`
    with recursive reached (id) as (
      select 'workspaces'::regclass::oid
      union select conrelid from pg_constraint join reached on confrelid = reached.id where confdeltype = 'c')
    select relname from pg_class c join pg_attribute on attrelid = c.oid and attname = 'workspace_id'
    where relkind in ('r', 'p') and c.oid not in (select id from reached)
      -- The largest tables are emptied by a trigger instead.
      and position('DELETE FROM ' || relname || ' ' in pg_get_functiondef('drop_results'::regproc)) = 0`);
  expect([...stranded]).toEqual([]);
});
