import fc from "fast-check";
import { expect, test } from "vitest";
import { definitionSchema } from "@/lib/engine/definition";
import { isStructural } from "@/lib/engine/problem";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import { seeded } from "../support/fuzz";
import { chain, codesOf, is, planOf, post, range, repeater, set, start, step } from "./support";

const filter = (when) => chain(step(2, "flow/filter", { when }));
const secret = "{{ $secret.TOKEN }}";

test.each([
  ["CYCLE", "2 → 3 → 2", [start(2), set(2, {}, { next: [3] }), set(3, {}, { next: [2, 4] }), set(4, {})]],
  ["CYCLE", "2 → 2", [start(2), set(2, {}, { next: [2] })]],
  ["UNKNOWN_STEP_KEY", '"data/set"', chain(step(2, "data/sett"), set(3, { a: "{{ 2.a }}" }))],
  ["DUPLICATE_STEP_NUMBER", "number 2", [start(2), set(2, {}), set(2, {})]],
  ["MISSING_STEP", "step 9", [start(9)]],
  ["LIMIT_EXCEEDED", "1001 steps", chain(...range(1000).map((n) => set(n + 2, {})))],
  ["LIMIT_EXCEEDED", "256 KiB", chain(set(2, { a: Array(40_000).fill("{{ 1.a }}") }))],
  ["LIMIT_EXCEEDED", "200 patterns", filter({ any: range(201).map((n) => is("a", "matches", `a${n}`)) })],
])("%s is structural, and says %s", (code, words, steps) => {
  const { problems } = planOf(steps);
  expect(problems.map((problem) => [problem.code, isStructural(problem)])).toEqual([[code, true]]);
  expect(problems[0].message + problems[0].fix).toContain(words);
});

test.each([
  ["NO_TRIGGER", "trigger/manual", [set(2, {})]],
  ["SEVERAL_TRIGGERS", "Keep one", [start(), step(2, "trigger/manual")]],
  ["LINK_TO_TRIGGER", "step 1", [start(), set(2, {}, { next: [1] })]],
  ["INVALID_REFERENCE", "does not exist", chain(set(2, { a: "{{ 7.a }}" }))],
  ["INVALID_REFERENCE", "does not run before", chain(set(2, { a: "{{ 3.a }}" }), set(3, {}))],
  ["INVALID_REFERENCE", "does not run before", [start(2, 3), set(2, {}), set(3, { a: "{{ 2.a }}" })]],
  ["INVALID_REFERENCE", "outside a loop", chain(set(2, { a: "{{ $item }}" }))],
  ["INVALID_REFERENCE", "outside a loop", chain(set(2, {}, { forEach: "{{ $item.list }}" }))],
  ["INVALID_REFERENCE", '"total"', chain(set(2, {}, { saveAs: "total" }), set(3, { a: "{{ @.totl }}" }))],
  ["INVALID_REFERENCE", "$item", [start(2), repeater(2, [], [3]), set(3, { a: "{{ 2[0] }}" })]],
  [
    "INVALID_REFERENCE",
    "only inside",
    [start(2), repeater(2, [], [3], { next: [4] }), set(3, {}), set(4, { a: "{{ 3 }}" })],
  ],
  ["LOOP_CROSSED", "Step 4", [start(2), repeater(2, [], [3], { next: [4] }), set(3, {}, { next: [4] }), set(4, {})]],
  ["LOOP_TOO_DEEP", "10", [start(2), ...range(11).map((n) => repeater(n + 2, [], [n + 3])), set(13, {})]],
  ["INVALID_PARAMS", 'did you mean "headers"', chain(step(2, "http/request", { url: "{{ 1.url }}", header: {} }))],
  ["INVALID_PARAMS", "seconds", chain(step(2, "flow/wait", { seconds: "soon" }))],
  ["INVALID_PARAMS", "forEach", chain(set(2, {}, { forEach: "1.items" }))],
  ["INVALID_PARAMS", "sortBy", chain(step(2, "data/list", { items: [], sortBy: "price" }))],
  ["INVALID_BRANCHES", "no branches", chain(set(2, {}, { branches: [{ id: "a" }] }))],
  ["INVALID_BRANCHES", "approved", chain(step(2, "human/review", { title: "?" }, { branches: [{ id: "yes" }] }))],
  ["INVALID_BRANCHES", "fallback", chain(step(2, "flow/switch", {}, { branches: [{ id: "a" }, { id: "b" }] }))],
  ["INVALID_OPTION", "testingData", chain(post(2, {}, { outputPinned: true }))],
  ["INVALID_CONDITION", '"gte"', filter(is(1, "gtee", 1))],
  ["INVALID_CONDITION", '"right"', filter({ all: [is(1, "eq")] })],
  ["INVALID_PATTERN", "RE2", filter(is("a", "matches", "(a)\\1"))],
  ["MISPLACED_SECRET", "TOKEN", chain(set(2, { a: secret }))],
  ["MISPLACED_SECRET", "TOKEN", filter(is(secret, "exists"))],
  ["MISPLACED_SECRET", "TOKEN", chain(post(2, {}, { forEach: secret }))],
  ["MISPLACED_SECRET", "TOKEN", chain(step(2, "code/javascript", { inputs: { a: secret }, code: "" }))],
  ["MISPLACED_SECRET", "code", chain(step(2, "code/javascript", { code: `return "${secret}"` }))],
  ["MISPLACED_SECRET", "TOKEN", chain(step(2, "flow/subflow", { workflowId: "a", input: secret }))],
  ...["base64($key.A)", "$secret.A[0]", "$secret.A.length", "1.a[$secret.A]", '$secret.A ?? ""', "[$secret.A]"].map(
    (source) => ["MISPLACED_SECRET", "computes", chain(post(2, `{{ ${source} }}`))],
  ),
])("%s says %s", (code, words, steps) => {
  const errors = planOf(steps).problems.filter(({ severity }) => severity === "error");
  expect(errors.map((problem) => [problem.code, isStructural(problem)])).toEqual([[code, false]]);
  expect(`${errors[0].message} ${errors[0].fix}`).toContain(words);
});

test("the output and the input schema are checked too", () => {
  expect(codesOf([start()], { output: secret })).toEqual(["MISPLACED_SECRET"]);
  expect(codesOf([start()], { output: "{{ 4 }}" })).toEqual(["INVALID_REFERENCE"]);
  expect(codesOf([start()], { inputSchema: { type: "text" } })).toEqual(["INVALID_SCHEMA"]);
  expect(codesOf([start()], { inputSchema: { pattern: "(?=a)" } })).toEqual(["INVALID_SCHEMA"]);
});

test("what does not stop a run is a warning", () => {
  const code = step(3, "code/javascript", { code: "return '{{ 1.a }}'" });
  const { problems } = planOf([step(1, "trigger/chat", {}, { next: [3] }), set(2, { a: "{{ 1.a }}" }), code]);
  expect(problems.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
    "warning NO_CHAT_RESPONSE",
    "warning TEMPLATE_IGNORED",
    "warning UNREACHABLE_STEP",
  ]);
});

test("a plan says what each step reads, and which secrets and workflows it uses", () => {
  const plan = planOf([
    start(2),
    step(2, "flow/subflow", { workflowId: "child" }, { saveAs: "found", next: [3] }),
    repeater(3, "{{ 2 }}", [4, 5]),
    post(4, ["{{ $.trigger.a }}", "{{ @.found }}", "{{ $item }}", secret, secret, "{{ $key.CRM }}"]),
    set(5, { own: "{{ $item }}" }, { forEach: "{{ 1.list }}" }),
  ]);
  expect([3, 4, 5].map((number) => plan.steps.get(number).reads)).toEqual([[2], [1, 2, 3], [1]]);
  expect(plan.secrets).toEqual([
    { root: "secret", name: "TOKEN" },
    { root: "key", name: "CRM" },
  ]);
  expect(plan).toMatchObject({ problems: [], calledWorkflowIds: ["child"] });
});

test("a definition reads back as it was written", () => {
  const text = '{"name":"A","steps":[{"step_number":1,"name":"B","key":"k","params":{"z":1,"__proto__":{"a":null}}}]}';
  expect(JSON.stringify(definitionSchema.parse(JSON.parse(text)))).toBe(text);
});

test("any definition compiles, and each of its problems has a fix", () => {
  const number = fc.integer({ min: 1, max: 5 });
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("{{ 1.a }}", "{{ $item }}", "{{", secret));
  const anyStep = fc.constantFrom(...STEP_KINDS).chain(({ key, example }) =>
    fc.record(
      {
        step_number: number,
        name: fc.constant("Step"),
        key: fc.constant(key),
        params: fc.dictionary(fc.constantFrom("other", ...Object.keys(example.params)), value),
        next: fc.array(number, { maxLength: 2 }),
        branches: fc.array(fc.record({ id: fc.constantFrom("each", "a"), next: fc.array(number) }), { maxLength: 2 }),
        forEach: fc.constantFrom("{{ 1 }}", "x"),
      },
      { requiredKeys: ["step_number", "name", "key", "params"] },
    ),
  );
  const property = fc.property(fc.array(anyStep, { maxLength: 4 }), (steps) =>
    planOf(steps).problems.every(({ message, fix }) => message !== "" && fix !== ""),
  );
  fc.assert(property, seeded(1000));
});
