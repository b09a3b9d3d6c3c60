import { describe, expect, test } from "vitest";
import { freshKey } from "../../support/client";
import { DOORS, refusedWith, startRig, subflow } from "../../support/testing-tools";
import { chain, code, post, save, set } from "../../support/workflows";

const rig = startRig();
const preview = { writeMode: "preview" };
const sources = ({ inputs }) => inputs.map(({ stepNumber, source }) => [stepNumber, source]);
const edit = (call, workflowId, baseRevision, definition) =>
  call("update_workflow", { workflowId, baseRevision, definition });

describe.each(DOORS)("test_step over %s", (door) => {
  const path = (name) => `/${door}-${name}`;
  const url = (name) => rig.service.url + path(name);
  const sent = (name) => rig.service.sentTo(path(name));

  test("runs that step and no other, for one credit", async () => {
    const { admin, testStep } = await rig.open(door);
    const id = await save(
      admin,
      chain(post(url("before")), post(url("own"), { to: "{{ 1.body.to }}" }), post(url("after"))),
    );
    const result = await testStep(id, 3, { mockInputs: { 1: { to: "a@example.com" } } });
    expect(result).toMatchObject({
      status: "succeeded",
      credits: 1,
      output: { status: 200 },
      error: null,
      truncated: false,
    });
    expect(result.canvasUrl).toContain(`/workflows/${id}#step-3`);
    expect([sent("before"), sent("own").map(({ body }) => body), sent("after")]).toEqual([
      [],
      ['{"to":"a@example.com"}'],
      [],
    ]);
    const held = await testStep(id, 3, { mockInputs: { 1: { to: "b@example.com" } }, ...preview });
    expect(held).toMatchObject({
      credits: 0,
      output: { preview: true, resolvedParameters: { body: { to: "b@example.com" } } },
    });
    expect(sent("own")).toHaveLength(1);
  });

  test("takes a mock, then history, then a sample, then synthetic input, and a pin before history", async () => {
    const { admin, call, testStep } = await rig.open(door);
    const steps = (more) => chain({ ...set({ from: "history" }), ...more }, set({ got: "{{ 2.from }}" }));
    const id = await save(admin, steps());
    const got = async (args) => {
      const result = await testStep(id, 3, { allowSyntheticInputs: true, ...args });
      return [result.output.got, ...sources(result)];
    };
    await expect(testStep(id, 3)).rejects.toMatchObject(refusedWith("TEST_INPUTS_MISSING", "step 2 (“Step 2”)"));
    expect(await got()).toEqual(["sample from", [2, "synthetic"]]);
    await edit(call, id, 1, steps({ testingData: { from: "sample" } }));
    expect(await got()).toEqual(["sample", [2, "sample"]]);
    await testStep(id, 2);
    expect(await got()).toEqual(["history", [2, "history"]]);
    expect(await got({ mockInputs: { 2: { from: "mock" } } })).toEqual(["mock", [2, "mock"]]);
    expect(await got()).toEqual(["history", [2, "history"]]);
    await edit(call, id, 2, steps({ testingData: { from: "pin" }, outputPinned: true }));
    expect(await got()).toEqual(["pin", [2, "sample"]]);
    expect(await testStep(id, 2)).toMatchObject({
      output: { from: "pin" },
      credits: 0,
      warnings: [{ code: "OUTPUT_PINNED" }],
    });
  });

  test("nothing simulated is history for a real test", async () => {
    const { admin, call, run, testStep } = await rig.open(door);
    const missing = (promise) => expect(promise).rejects.toMatchObject({ code: "TEST_INPUTS_MISSING" });
    const steps = (second) =>
      chain(second, set({ a: "{{ 2.status }}" }), set({ b: "{{ 3.a }}" }), set({ c: "{{ 1.body.to }}" }));
    const id = await save(admin, steps(post(url("history"))));

    await run(id, { ...preview, mockTriggerData: { to: "real@example.com" } });
    for (const step of [3, 4]) await missing(testStep(id, step, preview));
    await missing(testStep(id, 5));
    expect(sources(await testStep(id, 5, preview))).toEqual([[1, "history"]]);

    expect((await testStep(id, 3, { allowSyntheticInputs: true })).warnings).toMatchObject([
      { code: "SYNTHETIC_INPUT" },
    ]);
    await missing(testStep(id, 4));
    await testStep(id, 3, { mockInputs: { 2: { status: 1 } } });
    await missing(testStep(id, 3));

    await edit(call, id, 1, steps({ ...post(url("history")), testingData: { status: 1 }, outputPinned: true }));
    await run(id);
    await edit(call, id, 2, steps(post(url("history"))));
    await missing(testStep(id, 3));
    expect(sent("history")).toEqual([]);

    await testStep(id, 2);
    expect((await testStep(id, 3)).output).toEqual({ a: 200 });
    await edit(call, id, 3, steps(code("return {status: 1}")));
    await missing(testStep(id, 3));
  });

  test("reports routing, runs three items, and gives a step in a loop its item", async () => {
    const { admin, run, testStep } = await rig.open(door);
    const big = { id: "big", name: "Big", when: { left: "{{ 1.body.n }}", op: "gt", right: 1 }, next: [3] };
    const id = await save(
      admin,
      chain(
        { key: "flow/switch", next: [], branches: [big, { id: "rest", next: [] }] },
        { ...post(url("each"), "{{ $item }}"), forEach: "{{ 1.body.list }}" },
        {
          key: "flow/repeater",
          params: { items: "{{ 1.body.list }}" },
          next: [],
          branches: [{ id: "each", next: [5] }],
        },
        set({ item: "{{ $item }}" }),
      ),
    );
    const body = { n: 2, list: ["a", "b", "c", "d", "e"] };
    const mockInputs = { 1: body };
    expect((await testStep(id, 2, { mockInputs })).routing).toEqual({
      matchedBranchIds: ["big"],
      matchedBranchNames: ["Big"],
      nextStepNumbers: [3],
    });
    expect(await testStep(id, 3, { mockInputs })).toMatchObject({
      output: { length: 3 },
      warnings: [{ code: "ITEMS_LIMITED" }],
    });
    expect(sent("each")).toHaveLength(3);
    expect((await testStep(id, 4, { mockInputs })).routing.matchedBranchIds).toEqual(["each"]);
    await run(id, { mockTriggerData: body, ...preview });
    expect((await testStep(id, 5, preview)).output).toEqual({ item: "a" });
  });

  test("a step in a loop takes its item from a run in which it was previewed or failed, but no placeholder", async () => {
    const { admin, run, testStep } = await rig.open(door);
    const loop = (items, next) => ({
      key: "flow/repeater",
      params: { items },
      next: [],
      branches: [{ id: "each", next }],
    });
    const write = post(`${rig.service.url}/fail`, "{{ $item }}");
    const preview = { writeMode: "preview" };
    const id = await save(admin, chain(loop("{{ 1.body.list }}", [3]), write));
    const itemTested = async () => (await testStep(id, 3, preview)).output.resolvedParameters.body;
    await run(id, { ...preview, mockTriggerData: { list: ["previewed"] } });
    expect(await itemTested()).toBe("previewed");
    await expect(testStep(id, 3)).rejects.toMatchObject(refusedWith("TEST_INPUTS_MISSING", "step 2"));
    await run(id, { mockTriggerData: { list: ["failed"] } });
    expect(await itemTested()).toBe("failed");

    for (const inner of [set({ item: "{{ $item }}" }), { key: "flow/fail", params: { message: "{{ $item }}" } }]) {
      const unknown = await save(admin, chain(post(rig.service.url), loop("{{ 2.body }}", [4]), inner));
      await run(unknown, preview);
      await expect(testStep(unknown, 4, preview)).rejects.toMatchObject(refusedWith("TEST_INPUTS_MISSING", "step 3"));
    }
  });

  test("a timeout cancels nothing, and neither polling nor a repeat sends again", async () => {
    const { admin, call, run } = await rig.open(door);
    const workflowId = await save(admin, chain(post(`${rig.service.url}/hang-${door}`)));
    const start = { workflowId, step: 2, ...freshKey() };
    const { status, executionId } = await call("test_step", { ...start, waitSeconds: 0 });
    expect(status).toBe("accepted");
    expect(await call("test_step", { ...start, waitSeconds: 1 })).toMatchObject({ status: "timeout", executionId });
    await expect.poll(() => rig.service.sentTo(`/hang-${door}`).length).toBe(1);
    rig.service.release();
    expect(await call("test_step", { workflowId, executionId })).toMatchObject({ status: "succeeded", credits: 1 });
    expect(rig.service.sentTo(`/hang-${door}`)).toHaveLength(1);
    await expect(call("test_step", { ...start, ...preview })).rejects.toMatchObject({ code: "IDEMPOTENCY_CONFLICT" });
    await expect(call("test_step", { ...start, executionId })).rejects.toMatchObject(
      refusedWith("INVALID_INPUT", "step:"),
    );
    const whole = await run(workflowId, preview);
    await expect(call("test_step", { workflowId, executionId: whole.executionId })).rejects.toMatchObject({
      code: "INVALID_INPUT",
    });
  });

  test("a failure is reported even where the workflow would go on", async () => {
    const { admin, testStep } = await rig.open(door);
    const failing = post(`${rig.service.url}/fail`);
    const id = await save(admin, chain(failing, { ...failing, onError: "continue" }));
    for (const step of [2, 3]) {
      const errorSummary = expect.stringContaining(`Step ${step} failed with HTTP_ERROR`);
      expect(await testStep(id, step)).toMatchObject({ status: "failed", error: { code: "HTTP_ERROR" }, errorSummary });
    }
  });

  test("refuses bad arguments by name, and a real test while runs are paused", async () => {
    const { admin, call, testStep } = await rig.open(door);
    const id = await save(admin, chain(subflow(await save(admin, chain(post(url("inner")))))));
    for (const [args, code, text] of [
      [{ step: 9 }, "NOT_FOUND", "step 9"],
      [{ mockInputs: { email: "a" } }, "INVALID_INPUT", '"email"'],
      [{ mockInputs: { 1: "x".repeat(65_536) } }, "LIMIT_EXCEEDED", "64 KiB"],
      [{ fetchSample: true }, "INVALID_INPUT", "only for a trigger"],
      [{ step: 1, fetchSample: true }, "INVALID_INPUT", "polling"],
      [{ step: 1, saveAsTestingData: true }, "INVALID_INPUT", "needs fetchSample"],
      [{ waitSeconds: 241 }, "INVALID_INPUT", "waitSeconds"],
    ]) {
      await expect(testStep(id, 2, args)).rejects.toMatchObject(refusedWith(code, text));
    }
    await expect(call("test_step", { workflowId: id, step: 2 })).rejects.toMatchObject(
      refusedWith("INVALID_INPUT", "idempotencyKey"),
    );
    await admin.rest("update_safeguards", { billableRuns: false });
    await expect(testStep(id, 2)).rejects.toMatchObject({ code: "MCP_PAUSED" });
    expect(await testStep(id, 2, preview)).toMatchObject({ status: "succeeded", simulatedSteps: [2] });
    expect(sent("inner")).toEqual([]);
  });
});
