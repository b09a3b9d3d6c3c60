import fc from "fast-check";
import { expect, test } from "vitest";
import { StepFailure } from "@/lib/engine/failure";
import { chain, is, post, range, repeater, run, set, start, step } from "./support";

test("steps run breadth-first, and a join waits for its longer arm", async () => {
  const steps = [start(2, 3), set(2, {}, { next: [4] }), set(3, {}, { next: [5, 6] }), set(4, {}, { next: [7] })];
  const { order } = await run([...steps, set(5, {}), set(6, {}), set(7, {}, { next: [5] })]);
  expect(order).toBe("1 2 3 4 6 7 5");
});

test("a join runs once when one arm is ruled out, and can read either", async () => {
  const branches = [
    { id: "yes", when: is("{{ 1.on }}", "eq", true), next: [3] },
    { id: "no", next: [4] },
  ];
  const arms = [set(3, { v: 3 }, { next: [5] }), set(4, { v: 4 }, { next: [5] })];
  const steps = [start(2), step(2, "flow/switch", {}, { branches }), ...arms, set(5, { v: "{{ 3.v ?? 4.v }}" })];
  expect(await run(steps, { on: false })).toMatchObject({
    order: "1 2 4 5",
    output: { v: 4 },
    unreachedSteps: [3],
    totalStepsExecuted: 4,
    warnings: [],
  });
});

test("a chain of 1,000 steps runs", async () => {
  const steps = chain(...range(999).map((n) => set(n + 2, { n: `{{ ${n + 1}.n + 1 }}` })));
  expect((await run(steps, { n: 1 })).output).toEqual({ n: 1000 });
});

test("a global outlives an iteration, and a step's output does not", async () => {
  const steps = [
    start(2),
    repeater(2, [5, 1, 7], [3]),
    step(3, "flow/filter", { when: is("{{ $item }}", "gt", 1) }, { next: [4] }),
    set(4, { sum: "{{ (@.total.sum ?? 0) + $item }}" }, { saveAs: "total" }),
  ];
  const { output } = await run(steps, {}, { definition: { output: { sum: "{{ @.total.sum }}", each: "{{ 2 }}" } } });
  expect(output).toEqual({ sum: 12, each: [{ sum: 5 }, { passed: false }, { sum: 12 }] });
});

/** Each step links only to later ones, so there is no cycle. A repeater has a body of its own, numbered from 100. */
const graphs = fc
  .array(
    fc.record({
      kind: fc.constantFrom("set", "post", "forEach", "open", "shut", "repeater", "subflow"),
      skips: fc.uniqueArray(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }),
    }),
    { minLength: 2, maxLength: 12, size: "max" },
  )
  .map((nodes) => {
    const retry = { attempts: 2, backoffMs: 0 };
    const steps = nodes.flatMap(({ kind, skips }, index) => {
      const number = index + 1;
      const next = skips.map((skip) => number + skip).filter((to) => to <= nodes.length);
      if (number === 1) return start(...next);
      if (kind === "set") return set(number, {}, { next });
      if (kind === "post") return post(number, {}, { next, retry });
      if (kind === "forEach") return post(number, "{{ $item }}", { next, forEach: "{{ [1, 2] }}" });
      if (kind === "subflow")
        return step(number, "flow/subflow", { workflowId: "child" }, { next, forEach: "{{ [1, 2] }}" });
      if (kind !== "repeater") return step(number, "flow/filter", { when: is(kind, "eq", "open") }, { next });
      const [a, b, c] = [1, 2, 3].map((offset) => number * 100 + offset);
      const body = [post(a, {}, { next: [c], retry }), set(b, {}, { next: [c] }), post(c, "{{ $item }}")];
      return [repeater(number, [1, 2], [a, b], { next }), ...body];
    });
    return steps;
  });

function runGraph(steps) {
  const failed = new Set();
  const answer = ({ params, position, stepNumber }) => {
    const retries = steps.find((one) => one.step_number === stepNumber)?.retry && params.body !== "child";
    if (!retries || failed.has(stepNumber)) return position;
    failed.add(stepNumber);
    throw new StepFailure("HTTP_ERROR", "Busy.", { replayed: true });
  };
  return run(steps, {}, { answer, workflows: { child: chain(post(2, "child")) } });
}

test("on any graph, a step runs once, after its predecessors, and exactly when one led to it", async () => {
  const property = fc.asyncProperty(graphs, async (steps) => {
    const { status, steps: attempts } = await runGraph(steps);
    expect(status).toBe("succeeded");
    const done = attempts.filter((attempt) => attempt.status === "succeeded");
    expect(new Set(done.map(({ iterPath, stepNumber }) => `${iterPath} ${stepNumber}`)).size).toBe(done.length);

    const order = done.filter(({ iterPath }) => iterPath === "").map(({ stepNumber }) => stepNumber);
    for (const { step_number: number } of steps.filter((one) => one.step_number > 1 && one.step_number < 100)) {
      const before = steps.filter(({ next, step_number }) => next?.includes(number) && order.includes(step_number));
      expect(order.includes(number)).toBe(before.some(({ params }) => params.when?.left !== "shut"));
      if (!order.includes(number)) continue;
      for (const { step_number } of before) expect(order.indexOf(step_number)).toBeLessThan(order.indexOf(number));
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
});

test("on any graph, the same start gives the same trace, and no two calls share a position", async () => {
  const timeless = ({ steps }) => steps.map(({ startedMs, durationMs, ...rest }) => rest);
  const property = fc.asyncProperty(graphs, async (steps) => {
    const [first, second] = [await runGraph(steps), await runGraph(steps)];
    const positions = first.requests.map(({ position }) => position);
    expect(new Set(positions).size).toBe(positions.length);
    expect(second.requests.map(({ position }) => position)).toEqual(positions);
    expect(timeless(second)).toEqual(timeless(first));
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});
