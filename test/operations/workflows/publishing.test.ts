import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import { DOORS, refusedWith, startRig, subflow } from "../../support/testing-tools";
import { chain, post, save, set } from "../../support/workflows";

const rig = startRig();
const preview = { writeMode: "preview" };
const live = { code: "MCP_TEST_LIVE_REFUSED" };

describe.each(DOORS)("Draft and Live over %s", (door) => {
  test("an edit never changes what is Live, and an older revision can be published again", async () => {
    const { admin, call, run } = await rig.open(door, "full");
    const workflowId = await save(admin, chain(set({ v: 1 })));
    const parent = await save(admin, chain(subflow(workflowId)));
    const outputs = async () => [(await run(parent)).output.v, (await run(workflowId)).output.v];
    expect(await call("publish_workflow", { workflowId })).toMatchObject({ liveRevision: 1, valid: true });
    await call("update_workflow", { workflowId, baseRevision: 1, definition: chain(set({ v: 2 })) });
    expect(await outputs()).toEqual([1, 2]);
    const first = await call("list_revisions", { workflowId, limit: 1 });
    const second = await call("list_revisions", { workflowId, cursor: first.nextCursor });
    expect([...first.items, ...second.items]).toMatchObject([
      { revision: 2, live: false },
      { revision: 1, live: true },
    ]);
    await call("publish_workflow", { workflowId });
    expect(await outputs()).toEqual([2, 2]);
    await call("publish_workflow", { workflowId, revision: 1 });
    expect(await outputs()).toEqual([1, 2]);
    await expect(call("publish_workflow", { workflowId, revision: 3 })).rejects.toMatchObject({ code: "NOT_FOUND" });
    await call("unpublish_workflow", { workflowId });
    expect(await outputs()).toEqual([2, 2]);
  });

  test("Build drafts is refused what is Live or unlisted, directly and through subflows", async () => {
    const { admin, call, another, run, testStep } = await rig.open(door);
    const workflowId = await save(admin, chain(post(`${rig.service.url}/live`)));
    const parent = await save(admin, chain(subflow(workflowId)));
    const top = await save(admin, chain(subflow(parent)));
    expect((await (await another("full", { workflowIds: [parent] })).run(parent)).failure).toMatchObject(live);
    await admin.rest("publish_workflow", { workflowId });
    for (const mode of [{}, preview]) {
      await expect(run(workflowId, mode)).rejects.toMatchObject(live);
      await expect(run(workflowId, { ...mode, startFromStep: 2 })).rejects.toMatchObject(live);
      await expect(testStep(workflowId, 2, mode)).rejects.toMatchObject(live);
      expect((await run(top, mode)).failure).toMatchObject(live);
      expect((await testStep(parent, 2, mode)).error).toMatchObject(live);
    }
    await expect(call("set_workflow_private", { workflowId, private: true })).rejects.toMatchObject({
      code: "PERMISSION_DENIED",
    });
    await call("update_workflow", { workflowId, baseRevision: 1, definition: chain(set({})) });
    expect([(await run(workflowId)).status, (await run(parent)).failure]).toMatchObject(["succeeded", live]);
    expect(rig.service.sentTo("/live")).toEqual([]);
  });

  test("a connection cannot publish beyond its own permissions, however deep the step is", async () => {
    const { admin, call, another } = await rig.open(door, "full", { dataStoreData: "none" });
    const row = { store: "rows", key: "k" };
    const integrations = STEP_KINDS.filter(({ key }) => /^(integration|mcp)\//.test(key));
    for (const [step, enough, notEnough] of [
      [post("https://api.example.com", "{{ $secret.TOKEN }}"), { allowSecrets: true }, {}],
      [{ key: "store/get", params: row }, { dataStoreData: "read" }, { dataStoreData: "none" }],
      [{ key: "store/delete", params: row }, { dataStoreData: "write" }, { dataStoreData: "read" }],
      ...integrations.map(({ key, example }) => [{ key, params: example.params }, { allowSecrets: true }, {}]),
    ]) {
      const inner = await save(admin, chain(step));
      const outer = await save(admin, chain(subflow(await save(admin, chain(subflow(inner))))));
      const [weak, strong] = [await another("full", notEnough), await another("full", enough)];
      for (const workflowId of [outer, inner]) {
        await expect(weak.call("publish_workflow", { workflowId })).rejects.toMatchObject(
          refusedWith("PERMISSION_DENIED", "step 2"),
        );
        expect((await call("get_workflow", { workflowId })).liveRevision).toBeNull();
        expect((await strong.call("publish_workflow", { workflowId })).liveRevision).toBe(1);
      }
    }
  });

  test("nor one whose agent has such a tool", async () => {
    const { admin, call } = await rig.open(door, "full");
    const inner = await save(admin, chain(post("https://api.example.com", "{{ $secret.TOKEN }}")));
    const tools = [{ name: "send", description: "Sends it.", workflowId: inner }];
    const workflowId = await save(admin, chain({ key: "ai/agent", params: { prompt: "Send it.", tools } }));
    await expect(call("publish_workflow", { workflowId })).rejects.toMatchObject(
      refusedWith("PERMISSION_DENIED", "secret"),
    );
  });

  test("errors block publishing, a missing subflow among them, and a deleted workflow keeps its runs", async () => {
    const { admin, call, run } = await rig.open(door, "full");
    const workflowId = await save(admin, chain(set({})));
    const { executionId } = await run(workflowId);
    const parent = await save(admin, chain(subflow(workflowId), subflow(randomUUID())));
    await call("delete_workflow", { workflowId });
    await expect(call("get_workflow", { workflowId })).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect((await call("list_workflows")).items).toMatchObject([{ workflowId: parent }]);
    expect((await call("get_workflow_execution", { executionId })).status).toBe("succeeded");
    expect((await call("validate_workflow", { workflowId: parent })).problems).toMatchObject(
      [2, 3].map((stepNumber) => ({ code: "SUBFLOW_NOT_FOUND", stepNumber })),
    );
    for (const id of [parent, await save(admin, chain(set({ a: "{{ 9.a }}" })))])
      await expect(call("publish_workflow", { workflowId: id })).rejects.toMatchObject({ code: "PUBLISH_BLOCKED" });
  });

  test("only its author or an admin makes a workflow private", async () => {
    const { admin, as } = await rig.open(door);
    const member = as("member");
    const [own, others] = [await save(member, chain()), await save(admin, chain())];
    await expect(member[door]("set_workflow_private", { workflowId: others, private: true })).rejects.toMatchObject({
      code: "PERMISSION_DENIED",
    });
    await member[door]("set_workflow_private", { workflowId: own, private: true });
    await as("admin")[door]("set_workflow_private", { workflowId: others, private: true });
    const seenBy = async (role) => (await as(role)[door]("list_workflows")).items.length;
    expect([await seenBy("viewer"), await seenBy("member"), await seenBy("admin")]).toEqual([0, 1, 2]);
  });
});
