import { beforeAll, expect, test } from "vitest";
import { OPERATORS } from "@/lib/engine/conditions";
import { FUNCTIONS } from "@/lib/engine/templates/functions";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import { freshKey } from "../../support/client";
import { startingWith, startRig } from "../../support/testing-tools";
import { chain, code, save, set } from "../../support/workflows";

const BUDGET = 8192;
const rig = startRig();
const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));
/** Text that takes far more bytes as JSON than it has characters. */
const awkward = (repeats) => '"😀\\\u0001€'.repeat(repeats);
const longName = "€".repeat(200);
let workspace, admin;

beforeAll(async () => {
  workspace = await rig.open("mcp", "full", { responseBytes: BUDGET });
  admin = workspace.admin;
});

async function small(name, args) {
  const result = await workspace.call(name, args);
  expect(bytesOf(result), name).toBeLessThanOrEqual(BUDGET);
  return result;
}

async function inPieces(name, args) {
  let text = "";
  for (let offset = 0; offset !== null;) {
    const { piece } = await small(name, { ...args, offset });
    text += piece.text;
    offset = piece.nextOffset;
  }
  return JSON.parse(text);
}

async function pages(read, itemsOf, nextOf) {
  const all = [];
  let next;
  do {
    const page = await read(next);
    all.push(...itemsOf(page));
    next = nextOf(page);
  } while (next !== null);
  return all;
}

test("a large output, input, log or response is flagged, and comes back whole in pieces", async () => {
  const text = awkward(2000);
  const echo = code("for (let i = 0; i < 20; i++) console.log('x'.repeat(900)); return inputs.text", {
    text: "{{ 1.body.text }}",
  });
  const respond = { key: "http/respond", params: { status: 200, body: "{{ 2 }}" } };
  const workflowId = await save(admin, {
    ...chain({ ...echo, name: longName }, respond),
    name: longName,
    output: "{{ 2 }}",
  });
  const run = await small("run_workflow_test", { workflowId, mockTriggerData: { text }, ...freshKey() });
  expect(run).toMatchObject({ output: null, outputOmitted: true, omitted: ["output", "webhookResponse"] });
  expect(run.steps[1]).toMatchObject({ index: 1, output: null, outputOmitted: true, truncated: true });
  const read = (view) => inPieces("get_workflow_execution", { executionId: run.executionId, ...view });
  expect(await read({ part: "output" })).toBe(text);
  expect(await read({ part: "webhookResponse" })).toEqual({ status: 200, body: text });
  expect(await read({ attemptIndex: 1, part: "input" })).toMatchObject({ inputs: { text } });
  expect(await read({ attemptIndex: 1, part: "logs" })).toHaveLength(20);

  const step = await small("test_step", { workflowId, step: 2, ...freshKey() });
  expect(step).toMatchObject({ output: null, truncated: true, omitted: ["output", "logs"] });
  expect(await read({ executionId: step.executionId, stepNumber: 2 })).toBe(text);

  const overRest = (view) => admin.rest("get_workflow_execution", { executionId: run.executionId, ...view });
  expect((await overRest()).steps[1].outputOmitted).toBe(true);
  expect((await overRest({ stepNumber: 2 })).steps).toMatchObject([{ output: text, truncated: false }]);
});

test("a trace stops at 400 attempts and 192 KiB, and paging reaches every attempt", async () => {
  const loop = {
    key: "flow/repeater",
    params: { items: Array.from({ length: 450 }, (_, n) => n) },
    next: [],
    branches: [{ id: "each", next: [3] }],
  };
  const workflowId = await save(admin, chain(loop, set({ n: "{{ $item }}", padding: "x".repeat(600) })));
  const { executionId, steps, ...run } = await admin.rest("run_workflow_test", { workflowId, ...freshKey() });
  expect([steps.length, run.stepsTruncated, run.nextAttempt, steps.at(-1).outputOmitted]).toEqual([
    400,
    true,
    400,
    true,
  ]);
  expect(bytesOf(steps)).toBeLessThanOrEqual(192 * 1024);
  for (const call of [small, admin.rest]) {
    const all = await pages(
      (fromAttempt) => call("get_workflow_execution", { executionId, fromAttempt }),
      (page) => page.steps,
      (page) => page.nextAttempt,
    );
    expect(all.map(({ index }) => index)).toEqual([...Array(452).keys()]);
  }
  expect(await inPieces("get_workflow_execution", { executionId, attemptIndex: 451 })).toMatchObject({ n: 449 });
});

test("long failures, many warnings and many unreached steps fit too", async () => {
  const many = (count, step) => Array.from({ length: count }, () => step);
  const fail = { key: "flow/fail", name: longName, params: { message: awkward(150) } };
  const steps = chain(...many(99, { ...fail, onError: "continue" }), fail, ...many(880, set({})));
  const workflowId = await save(admin, { ...startingWith({ name: longName }, steps), name: longName });
  const { executionId, omitted, failure } = await small("run_workflow_test", { workflowId, ...freshKey() });
  expect([omitted, failure.code]).toEqual([["failure", "warnings", "unreachedSteps"], "STEP_FAILED"]);
  const whole = await admin.rest("get_workflow_execution", { executionId });
  for (const part of omitted)
    expect(await inPieces("get_workflow_execution", { executionId, part })).toEqual(whole[part]);
  await small("get_workflow_execution", { executionId, stepNumber: 101 });
  await small("test_step", { workflowId, step: 2, ...freshKey() });
  await small("list_workflow_executions", { workflowId });
});

test("a large definition is never partial: it comes as an outline, by steps or in pieces", async () => {
  const definition = chain(
    set({ text: awkward(1000) }),
    ...Array.from({ length: 200 }, (_, n) => set({ n, bad: "{{ 999.x }}" })),
  );
  const { workflowId, problems, problemsOmitted } = await small("create_workflow", { definition });
  expect(problems.length + problemsOmitted).toBe(200);
  expect((await small("validate_workflow", { workflowId, skip: 199 })).problems).toHaveLength(1);
  const first = await small("get_workflow", { workflowId });
  expect(first).toMatchObject({ definition: null, note: expect.stringContaining("stepNumbers") });
  const asSteps = { workflowId, baseRevision: 1, definition: { name: first.name, steps: first.outline } };
  await expect(small("update_workflow", asSteps)).rejects.toSatisfy(
    (error) => error.code === "INVALID_INPUT" && bytesOf({ ...error }) < BUDGET,
  );
  expect(
    await pages(
      (outlineFrom) => small("get_workflow", { workflowId, outlineFrom }),
      (page) => page.outline,
      (page) => page.nextOutlineFrom,
    ),
  ).toHaveLength(202);
  expect(await small("get_workflow", { workflowId, stepNumbers: [3, 2] })).toMatchObject({
    steps: [definition.steps[2]],
    stepsOmitted: 1,
  });
  expect(await inPieces("get_workflow", { workflowId, stepNumbers: [2] })).toEqual([definition.steps[1]]);
  expect(await inPieces("get_workflow", { workflowId })).toEqual(definition);
  expect((await admin.rest("get_workflow", { workflowId })).definition).toEqual(definition);
});

test("list_step_types is one page at the default budget, with the guide, and pages at the smallest", async () => {
  const keys = STEP_KINDS.map(({ key }) => key);
  const page = await admin.mcp("list_step_types");
  expect([page.items.map(({ key }) => key), page.nextCursor]).toEqual([keys, null]);
  for (const name of FUNCTIONS.keys()) expect(page.guide.functions).toContain(`${name}(`);
  for (const name of Object.keys(OPERATORS)) expect(page.guide.conditions).toContain(name);
  const paged = await pages(
    (cursor) => small("list_step_types", { cursor }),
    ({ items }) => items,
    ({ nextCursor }) => nextCursor,
  );
  expect(paged).toEqual(page.items);
});
