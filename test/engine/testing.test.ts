import { describe, expect, test } from "vitest";
import { syntheticOutput } from "@/lib/engine/synthetic";
import { chain, failWith, is, planOf, post, range, repeater, run, set, start, step } from "./support";

const preview = { mode: "preview" };
const partial = (kind, stepNumber, outputs = {}) => ({
  start: {
    trigger: undefined,
    partial: { kind, stepNumber, seeds: Object.entries(outputs).map(([n, output]) => ({ stepNumber: +n, output })) },
  },
});

describe("after a previewed write", () => {
  test("later steps read its testingData", async () => {
    const result = await run(
      chain(post(2, {}, { testingData: { id: 4 } }), set(3, { next: "{{ 2.id + 1 }}" })),
      {},
      preview,
    );
    expect(result).toMatchObject({ output: { next: 5 }, simulatedSteps: [2], warnings: [] });
    expect(result.attempt(2)).toMatchObject({ previewed: true, output: { preview: true } });
  });

  test("without any they read placeholders, and routes on those are unverified", async () => {
    const steps = chain(
      post(2),
      set(3, { id: "{{ 2.body.id }}", more: "{{ 2.body.n + 1 }}" }),
      step(4, "http/request", { url: "https://api.example.com/{{ 3.id.key }}" }),
      step(5, "flow/filter", { when: is("{{ 3.more }}", "gt", 1) }),
    );
    const { status, attempt, warningCodes } = await run(steps, {}, preview);
    expect(status).toBe("succeeded");
    expect(attempt(3)).toMatchObject({
      unverified: true,
      output: { id: "[placeholder:2.body.id]", more: "[placeholder:2.body.n + 1]" },
    });
    expect(attempt(4).output.resolvedParameters.url).toBe("https://api.example.com/[placeholder:2.body.id.key]");
    expect(attempt(5).routing.unverified).toBe(true);
    expect(new Set(warningCodes)).toEqual(new Set(["PLACEHOLDER_USED", "ROUTE_UNVERIFIED"]));
  });

  test("a route on real data stays verified", async () => {
    const { attempt } = await run(
      chain(post(2), step(3, "flow/filter", { when: is("{{ 1 }}", "exists") })),
      {},
      preview,
    );
    expect(attempt(3).routing.unverified).toBeUndefined();
  });

  test("a loop over a placeholder shows one iteration", async () => {
    const steps = [start(2), post(2, {}, { next: [3] }), repeater(3, "{{ 2.body }}", [4]), post(4, "{{ $item.id }}")];
    expect((await run(steps, {}, preview)).attempt(4).output.resolvedParameters.body).toBe("[placeholder:2.body.id]");
  });

  test("code that trips on a placeholder is reported as not checked, but a refusal still fails", async () => {
    const steps = chain(post(2), step(3, "code/javascript", { inputs: { a: "{{ 2.body }}" }, code: "" }));
    const result = await run(steps, {}, { ...preview, answer: failWith("CODE_ERROR") });
    expect(result).toMatchObject({ status: "succeeded", simulatedSteps: [2, 3] });
    expect(result.warningCodes).toContain("STEP_UNVERIFIED");
    expect((await run(steps, {}, { ...preview, answer: failWith("MCP_PAUSED") })).status).toBe("failed");
  });

  test("a subflow that holds it is simulated, and passes the placeholder on", async () => {
    const steps = chain(step(2, "flow/subflow", { workflowId: "child" }), set(3, { id: "{{ 2.body.id }}" }));
    const result = await run(steps, {}, { ...preview, workflows: { child: chain(post(7)) } });
    expect(result).toMatchObject({ simulatedSteps: [2], output: { id: "[placeholder:7.body.id]" } });
  });
});

describe("a pinned step", () => {
  const steps = chain(post(2, {}, { outputPinned: true, testingData: { id: 1 } }), set(3, { id: "{{ 2.id }}" }));

  test("gives its testingData and does not run", async () => {
    const result = await run(steps);
    expect(result).toMatchObject({ output: { id: 1 }, requests: [], simulatedSteps: [2], totalStepsExecuted: 2 });
    expect(result.attempt(2)).toMatchObject({ pinned: true, durationMs: 0 });
  });

  test("runs where pins are off", async () => {
    expect((await run(steps, {}, { start: { usePins: false }, answer: () => ({ id: 2 }) })).output).toEqual({ id: 2 });
  });

  test("routes by its testingData", async () => {
    const pin = {
      outputPinned: true,
      testingData: { decision: "approved" },
      branches: [{ id: "approved", next: [3] }],
    };
    expect((await run([start(2), step(2, "human/review", { title: "?" }, pin), set(3, {})], {}, preview)).order).toBe(
      "1 2 3",
    );
  });
});

describe("a partial run", () => {
  const steps = chain(
    post(2, {}, { saveAs: "made" }),
    set(3, { a: "{{ @.made.id }}", b: "{{ $.trigger.b }}" }),
    post(4),
  );
  const seeds = { 1: { b: 1 }, 2: { id: 2 } };
  const loop = [start(2), repeater(2, "{{ 1 }}", [3], { next: [4] }), post(3, "{{ $item.id }}"), post(4)];

  test("from a step shows its seeds as pinned", async () => {
    const result = await run(steps, {}, partial("from", 3, seeds));
    expect(result.steps.map(({ pinned }) => pinned)).toEqual([true, true, undefined, undefined]);
    expect(result).toMatchObject({ startingPoint: { stepNumber: 3 }, simulatedSteps: [1, 2], totalStepsExecuted: 2 });
    expect(result.requests.map(({ stepNumber }) => stepNumber)).toEqual([4]);
  });

  test("of one step runs no other", async () => {
    expect(await run(steps, {}, partial("only", 3, seeds))).toMatchObject({
      order: "3",
      output: { a: 2, b: 1 },
      requests: [],
    });
  });

  test("of one forEach step takes three items", async () => {
    const result = await run(chain(post(2, {}, { forEach: "{{ 1 }}" })), {}, partial("only", 2, { 1: range(2000) }));
    expect([result.requests.length, result.warningCodes]).toEqual([3, ["ITEMS_LIMITED"]]);
  });

  test("of a repeater reports its routing only", async () => {
    const result = await run(loop, {}, partial("only", 2, { 1: range(5) }));
    expect(result).toMatchObject({ order: "2", requests: [], output: [0, 1, 2] });
    expect(result.attempt(2).routing).toMatchObject({ matchedBranchIds: ["each"], nextStepNumbers: [3, 4] });
  });

  test.each([[[{ id: 8 }, { id: 9 }]], [{ id: 8 }]])("inside a repeater takes $item from the seed %j", async (seed) => {
    expect((await run(loop, {}, partial("only", 3, { 2: seed }))).requests.map(({ params }) => params.body)).toEqual([
      8,
    ]);
  });
});

describe("synthetic input", () => {
  test.each([
    set(2, { a: "{{ 1.order.lines[2].price * 2 }}", b: "{{ upper($.trigger.name) }} {{ sum(1.numbers) }}" }),
    set(2, { a: '{{ dateAdd($item.at, $item.days, "days") }}' }, { forEach: "{{ 1.rows }}" }),
    step(2, "data/aggregate", { items: "{{ 1.rows }}", fields: { total: { op: "sum", of: "{{ $item.total }}" } } }),
    step(2, "flow/filter", { when: { all: [is("{{ 1.n }}", "gte", 5), is("{{ 1.list.length }}", "gt", 0)] } }),
    step(2, "http/request", { method: "{{ 1.method }}", url: "{{ 1.base }}/users/{{ 1.id }}" }),
    step(2, "http/respond", { status: 200, body: "{{ 1 }}" }),
    step(2, "flow/wait", { seconds: "{{ 1.seconds }}" }),
  ])("is enough for $key to run", async (reader) => {
    const output = syntheticOutput(planOf(chain(reader)), 1, 2);
    expect(await run(chain(reader), {}, partial("only", 2, { 1: output }))).toMatchObject({
      failure: null,
      warnings: [],
    });
  });

  test("gives a repeater's items", () => {
    const plan = planOf([start(2), repeater(2, "{{ 1 }}", [3]), post(3, "{{ $item.email }}")]);
    expect(syntheticOutput(plan, 2, 3)).toEqual([{ email: "sample@example.com" }]);
  });
});
