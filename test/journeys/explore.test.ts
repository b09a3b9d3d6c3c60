import fc from "fast-check";
import { expect, test } from "vitest";
import { describeForm } from "@/lib/journeys/describe";
import { goalsMet } from "@/lib/journeys/explore/coverage";
import { ask, choices, compiled, exploreAndReplay, field, is, licence, run, TODAY } from "./support";

const found = ({ findings }) => findings.map(({ code, pageId, certain }) => [code, pageId, certain]);
const verdicts = (results) => [...new Set(results.map(({ verdict }) => verdict))];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test("covers routes that depend on dates, patterns, rows and a connector", async () => {
  const explored = await exploreAndReplay(compiled(licence));
  expect([explored.findings, verdicts(explored.replayed)]).toEqual([[], ["passed"]]);
  expect(explored.coverage).toEqual({ pages: { covered: 9, total: 9 }, routes: { covered: 12, total: 12 } });
});

test("reports a gap between routes, a page that no answer reaches, a loop and a missing field", async () => {
  const next = [
    { to: "loop", when: is("age", "lt", 18) },
    { to: "never", when: is("age", "lt", 10) },
    { to: "end", when: { all: [is("age", "gt", 18), { not: is("gone", "exists") }] } },
  ];
  const pages = [
    ask("age", "number", { next }),
    { id: "loop", next: [{ to: "loop" }] },
    { id: "never" },
    { id: "end" },
  ];
  const explored = await exploreAndReplay(compiled({ pages }));
  expect(found(explored)).toEqual([
    ["DEAD_END", "age", true],
    ["ROUTE_NEVER_TAKEN", "age", true],
    ["DEAD_END", "loop", true],
    ["UNREACHABLE_PAGE", "never", true],
    ["UNKNOWN_FIELD", "age", true],
  ]);
  expect(explored.scenarios.find(({ id }) => id === explored.findings[0].scenarioId).answers).toEqual({ age: 18 });
  expect(verdicts(explored.replayed)).toEqual(["passed"]);
});

test("never calls a page unreachable for certain where a condition computes", async () => {
  const pages = [ask("a", "number"), { id: "b", when: { left: "{{ @.a * 7 }}", op: "eq", right: 847 } }];
  expect(found(await exploreAndReplay(compiled({ pages })))).toEqual([["UNREACHABLE_PAGE", "b", false]]);
});

test("sixty independent branches take two scenarios, and thirty answers read twice are still covered", async () => {
  const questions = { id: "all", fields: times(60, (n) => field(`q${n}`, "boolean")) };
  const branches = times(60, (n) => ({ id: `p${n}`, when: is(`q${n}`, "eq", true) }));
  const apart = await exploreAndReplay(compiled({ pages: [questions, ...branches] }));
  expect([apart.exhaustive, apart.findings, apart.scenarios.length]).toEqual([true, [], 2]);

  const again = times(10, (n) => ({ id: `r${n}`, when: { all: times(3, (k) => is(`q${n * 3 + k}`, "eq", k !== 1)) } }));
  const tangled = await exploreAndReplay(compiled({ pages: [questions, ...branches.slice(0, 30), ...again] }));
  expect([tangled.exhaustive, tangled.findings, verdicts(tangled.replayed)]).toEqual([false, [], ["passed"]]);
});

// Generated forms have four questions, whose answers can all be tried by brute force.
const QUESTIONS = {
  a: {
    rules: { type: "boolean" },
    answers: [true, false],
    asks: [
      ["eq", true],
      ["eq", false],
      ["ne", true],
    ],
  },
  b: {
    rules: { type: "number", min: 0, max: 4, decimals: 0 },
    answers: [0, 1, 2, 3, 4],
    asks: [
      ["gt", 2],
      ["lte", 1],
      ["eq", 3],
      ["ne", 0],
      ["gt", 4],
    ],
  },
  c: {
    rules: { type: "choices", required: false, choices: choices("x", "y") },
    answers: [[], ["x"], ["y"], ["x", "y"]],
    asks: [["contains", "x"], ["contains", "y"], ["isEmpty"]],
  },
  d: { rules: { type: "text", required: false }, answers: ["", "go", "other"], asks: [["eq", "go"], ["exists"]] },
};
const IDS = Object.keys(QUESTIONS);
const ALL_ANSWERS = IDS.reduce(
  (all, id) => all.flatMap((some) => QUESTIONS[id].answers.map((one) => ({ ...some, [id]: one }))),
  [{}],
);

const comparison = fc.constantFrom(...IDS.flatMap((id) => QUESTIONS[id].asks.map(([op, right]) => is(id, op, right))));
const condition = fc.oneof(
  comparison,
  comparison.map((not) => ({ not })),
  fc.tuple(comparison, comparison).map((all) => ({ all })),
  fc.tuple(comparison, comparison).map((any) => ({ any })),
);
const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const PAGES = 8;
const pageShape = fc.record({
  when: sometimes(condition),
  fieldWhen: fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: condition }),
  jumps: fc.array(fc.record({ by: fc.integer({ min: 1, max: 3 }), when: condition }), { maxLength: 2 }),
  fallsThrough: fc.integer({ min: 0, max: 5 }),
});
const forms = fc
  .tuple(
    fc.array(pageShape, { minLength: PAGES, maxLength: PAGES }),
    fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 4, maxLength: 4 }),
  )
  .map(([shapes, places]) => {
    const to = (index) => (index < PAGES ? `p${index}` : "check");
    const pages = shapes.map(({ when, fieldWhen, jumps, fallsThrough }, index) => ({
      id: `p${index}`,
      when: index === 0 ? undefined : when,
      fields: IDS.filter((_id, at) => places[at] === index).map((id) => ({
        id,
        ...QUESTIONS[id].rules,
        when: fieldWhen,
      })),
      next: [
        ...jumps.map(({ by, when }) => ({ to: to(index + by), when })),
        ...(fallsThrough ? [{ to: to(index + 1) }] : []),
      ],
    }));
    const send = {
      id: "send",
      type: "http",
      params: { url: "https://example.com", body: "{{ $.trigger }}" },
      mock: { status: 200 },
    };
    return { pages: [...pages, { id: "check", kind: "summary", actions: [send] }] };
  });

const covered = async (form, scenarios) => {
  const results = await Promise.all(
    scenarios.map((scenario) => run(form, { ...scenario, output: { detail: "trace" } })),
  );
  return goalsMet(results.flatMap(({ trace }) => trace));
};

test("on generated forms it covers exactly what brute force does, and its scenarios and describe's examples pass", () =>
  fc.assert(
    fc.asyncProperty(forms, async (definition) => {
      const form = compiled(definition);
      const explored = await exploreAndReplay(form);
      const possible = await covered(
        form,
        ALL_ANSWERS.map((answers) => ({ answers })),
      );
      expect([explored.exhaustive, verdicts(explored.replayed)]).toEqual([true, ["passed"]]);
      expect(await covered(form, explored.scenarios)).toEqual(possible);

      const { examples } = await describeForm(form, {}, TODAY, () => true);
      const canComplete = explored.replayed.some(({ execution }) => execution.status === "completed");
      expect(examples.some(({ id }) => id === "complete")).toBe(canComplete);
      for (const example of examples) expect((await run(form, example)).verdict).toBe("passed");
    }),
    { seed: 8, numRuns: 60 },
  ));

test("on generated forms, going back and answering again sends what answering so at first would have", () =>
  fc.assert(
    fc.asyncProperty(
      forms,
      fc.constantFrom(...ALL_ANSWERS),
      fc.constantFrom(...ALL_ANSWERS),
      async (definition, first, second) => {
        const form = compiled(definition);
        const [before, direct] = [await run(form, { answers: first }), await run(form, { answers: second })];
        fc.pre(before.execution.status === "completed");
        const back = before.execution.route
          .slice(1)
          .reverse()
          .map((pageId) => ({ pageId, control: "back" }));
        const again = direct.execution.route.map((pageId) => ({
          pageId,
          answers: Object.fromEntries(form.pages.get(pageId).fields.map(({ id }) => [id, second[id]])),
        }));
        const changed = await run(form, { answers: first, steps: [...back, ...again] });
        expect([changed.execution.status, changed.actions]).toEqual([direct.execution.status, direct.actions]);
        expect(changed.execution.route.slice(-again.length)).toEqual(direct.execution.route);
      },
    ),
    { seed: 8, numRuns: 150 },
  ));

test("opens every task of a task list", async () => {
  const tasks = [
    { id: "one", startPage: "a" },
    { id: "two", startPage: "b", when: is("a", "eq", true), after: ["one"] },
  ];
  const pages = [
    { id: "list", tasks, next: [{ to: "end" }] },
    ask("a", "boolean"),
    ask("b", "number"),
    { id: "big", when: is("b", "gt", 9) },
    { id: "end" },
  ];
  const form = compiled({ pages });
  const explored = await exploreAndReplay(form);
  expect([explored.findings, explored.coverage.pages.covered, verdicts(explored.replayed)]).toEqual([
    [],
    5,
    ["passed"],
  ]);
  expect((await describeForm(form, {}, TODAY, () => true)).examples.map(({ id }) => id)).toEqual([
    "complete",
    "required-answer",
  ]);
});

test.each([
  [
    "an optional task",
    [
      { id: "list", tasks: [{ id: "t", startPage: "a", required: false }], next: [{ to: "z" }] },
      ask("a"),
      { id: "z", when: { not: is("a", "exists") } },
    ],
  ],
  [
    "a row's index",
    [
      ask("a", "text", { repeat: "rows" }),
      { id: "z", repeat: "rows", when: { left: "{{ $index }}", op: "eq", right: 9 } },
    ],
  ],
])("is not certain of a page that depends on %s", async (_name, pages) => {
  const explored = await exploreAndReplay(compiled({ pages, repeats: [{ id: "rows" }] }));
  expect(found(explored)).toEqual([["UNREACHABLE_PAGE", "z", false]]);
});
