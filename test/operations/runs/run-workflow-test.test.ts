import { describe, expect, test } from "vitest";
import { freshKey } from "../../support/client";
import { DOORS, refusedWith, startingWith, startRig, subflow } from "../../support/testing-tools";
import { chain, code, post, save, set } from "../../support/workflows";

const rig = startRig();

describe.each(DOORS)("run_workflow_test over %s", (door) => {
  const url = (name) => `${rig.service.url}/${door}-${name}`;
  const sent = (name) => rig.service.sentTo(`/${door}-${name}`);

  test("replays a run's exact event on the newest revision", async () => {
    const { admin, call, run } = await rig.open(door);
    const workflowId = await save(admin, chain());
    const first = await run(workflowId, { mockTriggerData: { body: { body: 1 }, headers: { a: "b" } } });
    const replay = { replayFromExecutionId: first.executionId };
    await call("update_workflow", { workflowId, baseRevision: 1, definition: chain(set({ event: "{{ 1 }}" })) });
    expect((await run(workflowId, replay)).output).toEqual({ event: first.output });
    await expect(run(await save(admin, chain()), replay)).rejects.toMatchObject(
      refusedWith("INVALID_INPUT", "another workflow"),
    );
    await call("update_workflow", {
      workflowId,
      baseRevision: 2,
      definition: startingWith({ key: "trigger/manual" }, chain()),
    });
    await expect(run(workflowId, replay)).rejects.toMatchObject(
      refusedWith("INVALID_INPUT", "another kind of trigger"),
    );
  });

  test("starts from a step on a named run, a pin or the latest output", async () => {
    const { admin, call, run } = await rig.open(door);
    const steps = (more) =>
      chain(post(url("skipped")), { ...set({ n: "{{ 1.body.n }}" }), ...more }, set({ got: "{{ 3.n }}" }));
    const workflowId = await save(admin, steps());
    const from = (args) => run(workflowId, { startFromStep: 4, ...args });
    await expect(from()).rejects.toMatchObject(refusedWith("TEST_INPUTS_MISSING", "step 3"));
    const { executionId: sourceExecutionId } = await run(workflowId, { mockTriggerData: { n: 1 } });
    await run(workflowId, { mockTriggerData: { n: 2 } });
    const skipped = { pinned: true, durationMs: 0 };
    expect(await from()).toMatchObject({
      output: { got: 2 },
      startingPoint: { stepNumber: 4 },
      totalStepsExecuted: 1,
      credits: 0,
      simulatedSteps: [1, 2, 3],
      steps: [skipped, skipped, skipped, { stepNumber: 4 }],
    });
    expect((await from({ startFromStep: 3, mockTriggerData: { n: 5 } })).output).toEqual({ got: 5 });
    await call("update_workflow", {
      workflowId,
      baseRevision: 1,
      definition: steps({ testingData: { n: 9 }, outputPinned: true }),
    });
    expect([(await from()).output, (await from({ sourceExecutionId })).output]).toEqual([{ got: 9 }, { got: 1 }]);
    expect(sent("skipped")).toHaveLength(2);
  });

  test("a branch that the source run passed over takes no other run's data", async () => {
    const { admin, run } = await rig.open(door);
    const branches = [
      { id: "a", when: { left: "{{ 1.body.a }}", op: "exists" }, next: [3] },
      { id: "b", next: [4] },
    ];
    const id = await save(
      admin,
      chain(
        { key: "flow/switch", next: [], branches },
        { ...set({ to: "a" }), next: [5] },
        set({ to: "b" }),
        set({ to: "{{ 3.to ?? 4.to }}" }),
      ),
    );
    const { executionId: sourceExecutionId } = await run(id, { mockTriggerData: {} });
    await run(id, { mockTriggerData: { a: 1 } });
    expect((await run(id, { startFromStep: 5, sourceExecutionId })).output).toEqual({ to: "b" });
  });

  test("a step whose failure the source run ignored gives its error, not its sample", async () => {
    const { admin, run } = await rig.open(door);
    const failing = { ...post(`${rig.service.url}/fail`), onError: "continue", testingData: { status: 200 } };
    const id = await save(admin, chain(failing, set({ saw: '{{ 2.error.code ?? "none" }}' })));
    const { executionId: sourceExecutionId } = await run(id);
    expect((await run(id, { startFromStep: 3, sourceExecutionId })).output).toEqual({ saw: "HTTP_ERROR" });
  });

  test("a workflow that cannot run is refused with the step at fault", async () => {
    const { admin, run } = await rig.open(door);
    const id = await save(admin, chain(set({}), { key: "http/request" }));
    await expect(run(id)).rejects.toMatchObject(refusedWith("INVALID_INPUT", "Step 3: url: Required"));
  });

  test("refuses arguments that conflict", async () => {
    const { admin, run } = await rig.open(door);
    const id = await save(admin, chain(set({})));
    const { executionId } = await run(id);
    for (const [args, text] of [
      [{ mockTriggerData: {}, replayFromExecutionId: executionId }, "mockTriggerData and replayFromExecutionId"],
      [{ mockTriggerData: {}, pollNow: true }, "mockTriggerData and pollNow"],
      [{ pollNow: true }, "polling trigger"],
      [{ sourceExecutionId: executionId }, "needs startFromStep"],
      [{ startFromStep: 1 }, "is the trigger"],
      [{ executionId }, "executionId"],
    ]) {
      await expect(run(id, args)).rejects.toMatchObject(refusedWith("INVALID_INPUT", text));
    }
  });

  test("a pinned write is not sent, and a swallowed error leaves its trace", async () => {
    const { admin, run } = await rig.open(door);
    const pinned = { ...post(url("pinned")), testingData: { id: 7 }, outputPinned: true };
    const child = await save(admin, chain({ ...post(`${rig.service.url}/fail`), onError: "continue" }));
    const result = await run(await save(admin, chain(pinned, subflow(child), set({ id: "{{ 2.id }}" }))));
    expect(result).toMatchObject({
      status: "succeeded",
      output: { id: 7 },
      simulatedSteps: [2],
      warnings: [{ stepNumber: 3, code: "STEP_ERROR_IGNORED" }],
    });
    expect(result.steps.filter(({ error }) => error)).toMatchObject([{ workflowId: child, status: "failed" }]);
    expect(sent("pinned")).toEqual([]);
  });

  test("a connection at Data Store level none gets no data from a run that read a store, or from one seeded by it", async () => {
    const { admin, another, run, testStep } = await rig.open(door);
    const value = "a stored value";
    await admin.rest("create_data_store", { name: "rows" });
    await admin.rest("put_data_store_row", { store: "rows", key: "k", value });
    const leak = code("console.log(inputs.v); throw new Error(inputs.v)", { v: "{{ 2.value }}" });
    const workflowId = await save(
      admin,
      chain(
        { key: "store/get", params: { store: "rows", key: "k" } },
        set({ v: "{{ 2.value }}" }),
        { ...leak, onError: "continue" },
        leak,
      ),
    );
    const handler = await save(admin, startingWith({ key: "errorTrigger" }, chain()));
    const [whole, step] = [freshKey(), freshKey()];
    const first = await run(workflowId, whole);
    const source = { sourceExecutionId: first.executionId };
    const stepped = await testStep(workflowId, 3, step);
    const made = [
      first,
      stepped,
      await run(workflowId, { startFromStep: 3 }),
      await run(workflowId, { startFromStep: 3, ...source }),
      await run(handler, source),
    ];
    for (const result of made) expect(JSON.stringify(result)).toContain(value);

    const blind = await another("build", { dataStoreData: "none" });
    const seen = [
      await blind.run(workflowId, whole),
      await blind.testStep(workflowId, 3, step),
      await blind.call("test_step", { workflowId, executionId: stepped.executionId }),
    ];
    for (const { executionId } of made) {
      for (const view of [
        {},
        { stepNumber: 3 },
        { part: "failure" },
        { part: "warnings" },
        { part: "output" },
        { attemptIndex: 0 },
      ])
        seen.push(await blind.call("get_workflow_execution", { executionId, ...view }));
    }
    expect(seen.every(({ dataHidden }) => dataHidden)).toBe(true);
    expect(seen[0].failure).toMatchObject({ stepNumber: 5, code: "CODE_ERROR" });
    expect(JSON.stringify([seen, await blind.call("list_workflow_executions")])).not.toContain(value);
    for (const [attempt, code] of [
      [() => blind.testStep(workflowId, 3), "TEST_INPUTS_MISSING"],
      [() => blind.run(workflowId, { startFromStep: 3 }), "TEST_INPUTS_MISSING"],
      [() => blind.run(workflowId, { startFromStep: 3, ...source }), "PERMISSION_DENIED"],
      [() => blind.run(workflowId, { replayFromExecutionId: first.executionId }), "PERMISSION_DENIED"],
      [() => blind.run(handler, source), "PERMISSION_DENIED"],
      [() => blind.testStep(handler, 1, source), "PERMISSION_DENIED"],
      [() => blind.testStep(handler, 1), "TEST_INPUTS_MISSING"],
    ]) {
      await expect(attempt()).rejects.toMatchObject({ code });
    }
  });
});

test("progress names the step that is running", async () => {
  const { admin } = await rig.open("mcp");
  const workflowId = await save(admin, chain(set({}), { ...post(`${rig.service.url}/hang`), name: "Slow call" }));
  const messages = [];
  const onprogress = ({ message }) => rig.service.release(messages.push(message));
  expect((await admin.mcp("run_workflow_test", { workflowId, ...freshKey() }, { onprogress })).status).toBe(
    "succeeded",
  );
  expect(messages.at(-1)).toContain("step 3 (“Slow call”)");
});
