import { describe, expect, test } from "vitest";
import { Parked } from "@/lib/engine/failure";
import { chain, is, post, repeater, run, runStep, set, start, step } from "../engine/support";

test.each([
  ["flow/conditions", 20, ["some", "many"], [3, 4]],
  ["flow/switch", 20, ["some"], [3]],
  ["flow/conditions", 0, ["none"], [5]],
  ["flow/switch", 0, ["none"], [5]],
])("%s on %d takes %j", async (key, n, ids, next) => {
  const branches = [
    { id: "none", next: [5] },
    { id: "some", when: is("{{ 1 }}", "gt", 0), next: [3] },
    { id: "many", when: is("{{ 1 }}", "gt", 10), next: [4] },
  ];
  const { attempt, order } = await run(
    [start(2), step(2, key, {}, { branches }), set(3, {}), set(4, {}), set(5, {})],
    n,
  );
  expect(attempt(2).routing).toEqual({ matchedBranchIds: ids, matchedBranchNames: ids, nextStepNumbers: next });
  expect(order).toBe([1, 2, ...next].join(" "));
});

describe("flow/repeater", () => {
  const steps = [
    start(2),
    repeater(2, "{{ 1 }}", [3], { next: [6] }),
    set(3, { row: "{{ $index }}" }, { next: [4] }),
    repeater(4, "{{ $item }}", [5]),
    set(5, { v: "{{ 3.row + $item }}" }),
    set(6, { all: "{{ 2 }}" }),
  ];

  test("nests, and then goes on", async () => {
    expect(await run(steps, [[10], [20, 30]])).toMatchObject({
      order: "1 2 2[0]3 2[0]4 2[0]4[0]5 2[1]3 2[1]4 2[1]4[0]5 2[1]4[1]5 6",
      output: { all: [[{ v: 10 }], [{ v: 21 }, { v: 31 }]] },
    });
  });

  test("goes on after an empty list", async () => {
    expect(await run(steps, [])).toMatchObject({ order: "1 2 6", unreachedSteps: [3, 4, 5] });
  });

  test("blames the step inside it that failed", async () => {
    expect((await run(steps, [["x"]])).failure).toMatchObject({ stepNumber: 5, code: "TEMPLATE_ERROR" });
  });
});

test("flow/wait asks the host, except in a preview", async () => {
  const wait = (mode) => runStep("flow/wait", { seconds: "{{ 1 }}" }, 90, { mode });
  expect((await wait("execute")).requests).toMatchObject([{ driver: "wait", params: { seconds: 90 } }]);
  expect(await wait("preview")).toMatchObject({ requests: [], warningCodes: ["WAIT_SKIPPED"] });
});

describe("flow/subflow", () => {
  const call = (child) =>
    runStep("flow/subflow", { workflowId: "child", input: { n: "{{ 1 }}" } }, 4, { workflows: { child } });

  test("gives the child's output, and keeps the child's response to itself", async () => {
    const result = await call(chain(step(7, "http/respond"), set(8, { twice: "{{ 1.n * 2 }}", odd: "{{ 1.m }}" })));
    expect(result).toMatchObject({ order: "1 2 2>1 2>7 2>8", output: { twice: 8 }, webhookResponse: null });
    expect(result.steps.at(-1).workflowId).toBe("child");
    expect(result.warnings).toMatchObject([{ stepNumber: 2, message: expect.stringContaining('In "child", step 8') }]);
  });

  test("fails with the child's failure", async () => {
    expect((await call(chain(step(7, "flow/fail", { message: "No {{ 1.n }}." })))).failure).toEqual({
      stepNumber: 2,
      code: "STEP_FAILED",
      message: 'In "child", step 7: No 4.',
    });
  });

  test("runs nothing of a child that is not valid", async () => {
    expect(await call(chain(post(2), set(3, { a: "{{" })))).toMatchObject({ status: "failed", requests: [] });
  });

  test("stops a workflow that calls itself", async () => {
    const { failure } = await call(chain(step(2, "flow/subflow", { workflowId: "child" }, { onError: "continue" })));
    expect(failure).toMatchObject({
      stepNumber: 2,
      code: "LIMIT_EXCEEDED",
      message: expect.stringContaining("limit of 8"),
    });
  });
});

describe("human/review", () => {
  const branches = [
    { id: "approved", next: [3] },
    { id: "rejected", next: [4] },
  ];
  const review = step(2, "human/review", { title: "Send {{ 1 }}?" }, { branches, next: [5], onError: "continue" });
  const steps = [start(2), review, set(3, {}), set(4, {}), set(5, {})];

  test.each([
    ["approved", "1 2 3 5"],
    ["rejected", "1 2 4"],
  ])("%s leads to %s", async (decision, order) => {
    const result = await run(steps, 7, { answer: () => ({ decision }) });
    expect(result).toMatchObject({ order, requests: [{ driver: "review", params: { title: "Send 7?" } }] });
  });

  test("parks the run", async () => {
    const result = await run(steps, 7, { answer: () => Promise.reject(new Parked()) });
    expect(result).toMatchObject({ status: "waiting_approval", failure: null, order: "1 2" });
    expect(result.attempt(2).status).toBe("waiting_approval");
  });

  test("asks nobody in a preview, and goes no further", async () => {
    expect(await run(steps, 7, { mode: "preview" })).toMatchObject({
      status: "succeeded",
      requests: [],
      simulatedSteps: [2],
      unreachedSteps: [3, 4, 5],
    });
  });
});
