import { afterAll, beforeAll, expect, test } from "vitest";
import { flushRefusals } from "@/lib/activity/refusals";
import { openDashboard, rest } from "../support/dashboard";
import { chain } from "../support/workflows";

let dashboard;
beforeAll(async () => {
  dashboard = await openDashboard();
});
afterAll(() => dashboard.close());

test("a refusal tells admins, and only them, which workflow the call was about", async () => {
  const [{ admin, member }, other] = [dashboard.workspace(), dashboard.workspace()];
  const save = async (by, name) => (await by.call("create_workflow", { definition: { ...chain(), name } })).workflowId;
  const [workflowId, elsewhere] = [await save(admin, "Payroll"), await save(other.admin, "Elsewhere")];
  await admin.call("set_workflow_private", { workflowId, private: true });
  const tryToRead = (id) => expect(rest(member.token, "get_workflow", { workflowId: id })).rejects.toThrow();

  await tryToRead(workflowId);
  expect(JSON.stringify(await member.call("get_last_refusal"))).not.toContain("Payroll");
  for (let tries = 0; tries < 6; tries++) await tryToRead(elsewhere);
  await flushRefusals();
  const { items } = await admin.call("list_activity", { outcome: "refused" });
  expect(items.at(-1).target).toEqual({ type: "workflow", id: workflowId, name: "Payroll" });
  expect(items.slice(0, -1).map(({ count, target }) => [count, target])).toEqual([2, 1, 1, 1, 1].map((n) => [n, null]));
});

test("the filters offer each action and each person, after they have left too", async () => {
  const { owner, admin, member } = dashboard.workspace();
  await member.call("create_workflow", { definition: chain() });
  await member.call("create_workflow", { definition: chain() });
  await admin.call("remove_member", { userId: member.userId });
  const { actions, people } = await admin.call("list_activity_filters");
  expect(actions).toEqual(["members.removed", "workflows.created", "workspaces.created"]);
  expect(people).toEqual(
    Object.entries({ admin, member, owner }).map(([role, { userId }]) => ({ userId, name: `Sample ${role}` })),
  );
});
