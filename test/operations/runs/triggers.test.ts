import { describe, expect, test } from "vitest";
import { freshKey } from "../../support/client";
import { DOORS, refusedWith, startingWith, startRig } from "../../support/testing-tools";
import { chain, save, set } from "../../support/workflows";

const rig = startRig();
const preview = { writeMode: "preview" };
const polling = (params) =>
  startingWith(
    { key: "trigger/poll", params: { url: `http://${rig.feed.host}/`, ...params } },
    chain(set({ id: "{{ 1.id }}" })),
  );
const feed = (count) =>
  Object.assign(rig.feed, { reads: 0, items: Array.from({ length: count }, (_, n) => ({ id: count - n })) });

describe.each(DOORS)("triggers over %s", (door) => {
  test("a trigger gives its mock, its testingData or its latest event, with no run", async () => {
    const { admin, call, run, testStep } = await rig.open(door);
    const workflowId = await save(admin, chain());
    await expect(testStep(workflowId, 1)).rejects.toMatchObject(refusedWith("TEST_INPUTS_MISSING", "step 1"));
    const { executionId } = await run(workflowId, { mockTriggerData: { from: "event" } });
    expect(await testStep(workflowId, 1)).toMatchObject({
      status: "succeeded",
      executionId: null,
      credits: 0,
      output: { body: { from: "event" } },
      inputs: [{ source: "history", executionId }],
    });
    const definition = startingWith({ testingData: { from: "sample" } }, chain());
    await call("update_workflow", { workflowId, baseRevision: 1, definition });
    expect((await testStep(workflowId, 1)).output.body).toEqual({ from: "sample" });
    expect((await testStep(workflowId, 1, { mockInputs: { 1: { from: "mock" } } })).output.body).toEqual({
      from: "mock",
    });
    expect((await call("list_workflow_executions")).items).toHaveLength(1);
    expect((await admin.rest("list_activity", { action: "triggers.tested" })).items).toHaveLength(3);
  });

  test("fetchSample reads five events for nothing, and saves the newest once", async () => {
    const { admin, call, testStep } = await rig.open(door);
    await admin.rest("update_safeguards", { billableRuns: false });
    const workflowId = await save(admin, polling());
    const saving = { fetchSample: true, saveAsTestingData: true };
    feed(0);
    expect(await testStep(workflowId, 1, saving)).toMatchObject({
      sampleEvents: [],
      savedAsTestingData: false,
      warnings: [{ code: "NO_EVENTS" }],
    });
    const { items } = feed(7);
    expect(await testStep(workflowId, 1, saving)).toMatchObject({
      output: { id: 7 },
      sampleEvents: items.slice(0, 5),
      savedAsTestingData: true,
      revision: 2,
    });
    feed(8);
    expect(await testStep(workflowId, 1, saving)).toMatchObject({
      savedAsTestingData: false,
      warnings: [{ code: "SAMPLE_NOT_SAVED" }],
    });
    expect(await call("get_workflow", { workflowId })).toMatchObject({
      revision: 2,
      definition: { steps: [{ testingData: { id: 7 } }, {}] },
    });
    expect((await admin.rest("get_usage")).stepCredits).toBe(0);
  });

  test("a fetch is held to the secrets permission, the Live rule and Stop all", async () => {
    const { admin, another, run, testStep } = await rig.open(door);
    await admin.rest("set_secret", { name: "FEED", value: "a sample value", hosts: [rig.feed.host] });
    const workflowId = await save(admin, polling({ headers: { authorization: "{{ $secret.FEED }}" } }));
    feed(1);
    expect(await testStep(workflowId, 1, { fetchSample: true })).toMatchObject({
      status: "failed",
      error: { code: "MCP_TEST_SECRETS_REFUSED" },
    });
    await expect(run(workflowId, { pollNow: true })).rejects.toMatchObject(
      refusedWith("TEST_INPUTS_MISSING", "MCP_TEST_SECRETS_REFUSED"),
    );
    const trusted = await another("build", { allowSecrets: true });
    expect((await trusted.testStep(workflowId, 1, { fetchSample: true })).output).toEqual({ id: 1 });
    const bothRefused = async (code) => {
      await expect(trusted.testStep(workflowId, 1, { fetchSample: true })).rejects.toMatchObject({ code });
      await expect(trusted.run(workflowId, { pollNow: true, ...preview })).rejects.toMatchObject({ code });
    };
    await admin.rest("stop_all_runs");
    await bothRefused("MCP_PAUSED");
    await admin.rest("resume_runs");
    await (await another("full", { allowSecrets: true })).call("publish_workflow", { workflowId });
    // The armed trigger takes its own first look.
    await expect.poll(() => rig.feed.reads).toBe(2);
    await bothRefused("MCP_TEST_LIVE_REFUSED");
    expect(rig.feed.reads).toBe(2);
  });

  test("pollNow runs nothing without an event, and fetches once for one key", async () => {
    const { admin, call, run } = await rig.open(door);
    const workflowId = await save(admin, polling());
    const args = { pollNow: true, ...freshKey() };
    feed(0);
    await expect(run(workflowId, args)).rejects.toMatchObject(refusedWith("TEST_INPUTS_MISSING", "no event"));
    feed(3);
    const results = [...(await Promise.all([1, 2, 3].map(() => run(workflowId, args)))), await run(workflowId, args)];
    for (const result of results)
      expect(result).toMatchObject({ executionId: results[0].executionId, output: { id: 3 }, credits: 0 });
    expect([rig.feed.reads, (await call("list_workflow_executions")).items.length]).toEqual([1, 1]);
  });

  test("an Error trigger takes a failed run of another workflow that is not private", async () => {
    const { admin, run, testStep } = await rig.open(door);
    const fail = { key: "flow/fail", params: { message: "Out of stock" } };
    const failing = await save(admin, chain(fail));
    const handler = await save(
      admin,
      startingWith({ key: "errorTrigger" }, chain(set({ why: "{{ 1.failure.message }}" }))),
    );
    const from = async (id) => ({ sourceExecutionId: (await run(id)).executionId });
    const source = await from(failing);
    expect((await testStep(handler, 1, source)).output).toMatchObject({
      workflowId: failing,
      failure: { stepNumber: 2 },
    });
    expect((await run(handler, source)).output).toEqual({ why: "Out of stock" });

    const refused = async (args, text) => {
      await expect(testStep(handler, 1, args)).rejects.toMatchObject(refusedWith("INVALID_INPUT", text));
      await expect(run(handler, args)).rejects.toMatchObject(refusedWith("INVALID_INPUT", text));
    };
    await refused(await from(handler), "another workflow");
    await refused(await from(await save(admin, chain())), "did not fail");
    await admin.rest("set_workflow_private", { workflowId: failing, private: true });
    await refused(source, "private");
  });
});
