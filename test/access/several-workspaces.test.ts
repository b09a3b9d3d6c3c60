import { expect, inject, onTestFinished, test } from "vitest";
import { memberships } from "@/db/schema/tenants";
import { seatsOfPerson } from "@/lib/access/seat";
import { services } from "@/lib/transports/services";
import { clientFor } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { chain } from "../support/workflows";

test("a signed-in person makes one token for several workspaces, checked in each", async () => {
  const [home, joined, watched, foreign] = inject("fixtures").teams;
  let made, listed;
  async function seed(db) {
    const { userId } = home.people.owner;
    await db.insert(memberships).values([
      { workspaceId: joined.teamId, userId, role: "member" },
      { workspaceId: watched.teamId, userId, role: "viewer" },
    ]);
    const seats = await seatsOfPerson(userId, 1);
    const act = (name, args) => services.invokeAsPerson(seats, new Headers(), name, { teamId: home.teamId, ...args });
    const create = ({ teamId }, more = {}) =>
      act("create_connection", { name: "Sample client", level: "full", otherTeamIds: [teamId], ...more });
    const save = async ({ teamId }) =>
      (await act("create_workflow", { teamId, definition: chain() })).result.workflowId;

    expect((await create(joined, { allowSecrets: true })).error.code).toBe("PERMISSION_DENIED");
    expect((await create(joined, { level: "admin" })).error.code).toBe("PERMISSION_DENIED");
    expect((await create(watched, { level: "read" })).error.code).toBe("PERMISSION_DENIED");
    expect((await create(foreign)).error.code).toBe("NOT_FOUND");
    expect((await create(joined, { workflowIds: [foreign.teamId] })).error.code).toBe("NOT_FOUND");
    listed = [await save(home), await save(joined)];
    made = (await create(joined, { workflowIds: listed })).result;
  }
  const greenroom = await startGreenroom({ seed });
  onTestFinished(() => greenroom.stop());

  const [ours, theirs] = [greenroom.workspace(), greenroom.workspace()];
  const own = async ({ admin }) =>
    (await admin.rest("list_connections")).items.filter(({ name }) => name === "Sample client");
  expect(await own(ours)).toMatchObject([{ dataStoreData: "write", workflowIds: [listed[0]] }]);
  expect(await own(theirs)).toMatchObject([{ dataStoreData: "read", workflowIds: [listed[1]] }]);
  const client = clientFor(greenroom.url, made.token);
  expect((await client.mcp("list_teams")).items).toHaveLength(2);
  await ours.admin.rest("revoke_connection", { connectionId: made.connectionId });
  expect((await client.mcp("list_workflows")).items).toMatchObject([{ workflowId: listed[1] }]);
});
