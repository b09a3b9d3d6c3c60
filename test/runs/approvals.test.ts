import { afterAll, beforeAll, expect, test } from "vitest";
import { asPeople } from "../support/as-person";
import { freshKey } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, post, save, set } from "../support/workflows";

let greenroom, service;
beforeAll(async () => {
  service = await startService();
  greenroom = await startGreenroom({ allowHosts: [service.host] });
});
afterAll(async () => {
  await greenroom.stop();
  service.close();
});

const VALUE = "a sample secret value";
const sending = (path) => post(service.url + path, { token: "{{ $secret.TOKEN }}" });
const subflow = (workflowId) => ({ key: "flow/subflow", params: { workflowId, input: {} } });
const refused = { status: "failed", failure: { code: "MCP_TEST_SECRETS_REFUSED" } };
const linkedId = (run) => run.failure.hint.match(/inbox\?approval=([\w-]+)/)[1];

test("an approval covers one run, by that connection, of that input on those revisions", async () => {
  const { admin, connect, people } = greenroom.workspace();
  await admin.rest("update_safeguards", { billableRuns: true });
  await admin.rest("set_secret", { name: "TOKEN", value: VALUE, hosts: [service.host] });
  const [builder, other] = [await connect("build"), await connect("build")];
  const run = (workflowId, args = {}, client = builder) =>
    client.rest("run_workflow_test", { workflowId, mockTriggerData: { n: 1 }, ...freshKey(), ...args });
  const edit = (workflowId, definition) => builder.rest("update_workflow", { workflowId, baseRevision: 1, definition });

  const child = await save(builder, chain(sending("/child")));
  const plain = await save(builder, chain(sending("/plain"), subflow(child)));
  const edited = await save(builder, chain(sending("/never")));
  const laterEdited = await save(builder, chain(set({ harmless: true })));
  const withEditedChild = await save(builder, chain(sending("/never"), subflow(laterEdited)));
  const denied = await save(builder, chain(sending("/never")));

  const asked = [];
  for (const workflowId of [plain, edited, withEditedChild, denied]) asked.push(linkedId(await run(workflowId)));
  expect(linkedId(await run(plain))).toBe(asked[0]);
  await expect(admin.rest("decide_approval", { approvalId: asked[0], decision: "approved" })).rejects.toMatchObject({
    code: "PERMISSION_DENIED",
  });

  const revoked = await connect("build");
  await run(plain, {}, revoked);
  await admin.rest("revoke_connection", { connectionId: revoked.connectionId });

  await asPeople(greenroom, async (as) => {
    await expect(
      as(people.member)("decide_approval", { approvalId: asked[0], decision: "approved" }),
    ).rejects.toMatchObject({ code: "PERMISSION_DENIED" });
    const { items } = await as(people.admin)("list_approvals");
    expect(items.map(({ approvalId }) => approvalId)).toEqual(asked.toReversed());
    const secrets = [{ root: "secret", name: "TOKEN", hosts: [service.host] }];
    expect(items.at(-1).steps).toMatchObject(
      [plain, child].map((workflowId) => ({ workflowId, stepNumber: 2, secrets })),
    );
    for (const approvalId of asked)
      await as(people.admin)("decide_approval", {
        approvalId,
        decision: approvalId === asked.at(-1) ? "denied" : "approved",
      });
  });

  expect(await run(plain, { mockTriggerData: { n: 2 } })).toMatchObject(refused);
  expect(await run(plain, { writeMode: "preview" })).toMatchObject(refused);
  expect(await run(plain, {}, other)).toMatchObject(refused);
  const racing = await Promise.all([run(plain), run(plain), run(plain)]);
  expect(racing.map(({ status }) => status).sort()).toEqual(["failed", "failed", "succeeded"]);

  await edit(edited, chain(sending("/never"), set({})));
  expect(await run(edited)).toMatchObject(refused);
  await edit(laterEdited, chain(sending("/never")));
  expect(await run(withEditedChild)).toMatchObject(refused);
  expect((await run(denied)).failure.hint).toContain("An admin denied");

  expect(service.requests.map(({ url, body }) => [url, JSON.parse(body).token])).toEqual(
    ["/plain", "/child"].map((url) => [url, VALUE]),
  );
  expect((await admin.rest("list_activity", { action: "approvals.used" })).items).toHaveLength(1);
});
