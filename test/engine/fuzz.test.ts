import fc from "fast-check";
import { expect, test } from "vitest";
import { execute } from "@/lib/engine/execute";
import { FUNCTIONS } from "@/lib/engine/templates/functions";
import { BINARY } from "@/lib/engine/templates/operators";
import { compileWorkflow, STEP_KINDS } from "@/lib/steps/catalogue";
import { definitionIn } from "@/lib/workflows/from-file";
import { STARTERS } from "@/lib/workflows/starters";
import { damaged, garbled, NUMBERS, seeded, TEXTS, unlessRefused } from "../support/fuzz";
import { chain, failWith, planOf, run, set } from "./support";

const DATES = ["2030-01-31", "0000-01-01T00:00:00Z", "9999-12-31T23:59:59Z", 8.64e15, -8.64e15];
const VALUES = [
  ...[...TEXTS, ...NUMBERS, ...DATES, -1e308, 5e-324, -400, "days", "UTC", "YYYY", "1e999", '{"a":-0}', null, true],
  ...[[], [1e308, 1e308], [null, {}, [1]], ["a", "b"], { toString: 1, length: -1 }],
];

test("any well-formed expression, on any values, fails its step or gives plain JSON", async () => {
  const value = fc.noBias(fc.nat(VALUES.length)).map((index) => `1.values[${index}]`);
  const over = (inner) =>
    fc.oneof(
      fc.constantFrom(...FUNCTIONS).chain(([name, { takes }]) => {
        return fc.tuple(...takes.map(() => inner)).map((given) => `${name}(${given})`);
      }),
      fc.tuple(inner, fc.constantFrom(...BINARY.keys(), "??", "&&"), inner).map((parts) => `(${parts.join(" ")})`),
      fc.tuple(inner, inner).map(([whole, key]) => `${whole}[${key}]`),
    );
  let gave = 0;
  const property = fc.asyncProperty(fc.noBias(over(fc.oneof(value, value, over(value)))), async (source) => {
    const steps = chain(set(2, { value: `{{ ${source} }}` }));
    if (planOf(steps).problems.length > 0) return;
    const { output, failure } = await run(steps, { values: VALUES });
    if (failure) return void expect(failure.code).toBe("TEMPLATE_ERROR");
    gave++;
    expect(JSON.parse(JSON.stringify(output))).toEqual(output);
  });
  await fc.assert(property, seeded(1000));
  expect(gave).toBeGreaterThan(100);
});

/** Each kind's example, alone behind a trigger. */
const examples = STEP_KINDS.map(({ example }) => {
  const branches = example.branches?.map((branch) => ({ ...branch, next: [] }));
  const alone = { ...example, branches, next: [] };
  const steps = example.step_number === 1 ? [alone] : chain({ ...alone, step_number: 2 });
  return JSON.parse(JSON.stringify({ name: "Sample", steps }));
});

test("a damaged workflow file is refused, has problems, or runs to an end", async () => {
  const file = fc.constantFrom(...STARTERS.map(({ definition }) => definition), ...examples).chain((definition) =>
    fc.oneof(
      damaged(definition).map((json) => Buffer.from(JSON.stringify(json))),
      garbled(JSON.stringify(definition), ["{{", "}}", "\\u0000", "\\ud800", "e999", "[", "."]),
    ),
  );
  const refuse = async () => failWith("SERVICE_ERROR")();
  const host = { signal: new AbortController().signal, perform: refuse, loadWorkflow: refuse };
  let ran = 0;
  const property = fc.asyncProperty(fc.noBias(file), fc.constantFrom(...VALUES), async (bytes, value) => {
    const plan = await unlessRefused(() => compileWorkflow(definitionIn(bytes)));
    if (!plan || plan.problems.some(({ severity }) => severity === "error")) return;
    // Whichever field a template reads, it finds the awkward value.
    const names = JSON.stringify(plan.definition).match(/(?<=\.)[a-z]\w*/gi) ?? [];
    const fields = Object.fromEntries(names.map((name) => [name, value]));
    const start = { mode: "preview", startedAt: 0, usePins: false, trigger: { data: { ...fields, body: fields } } };
    expect((await execute(plan, start, host)).status).toMatch(/succeeded|failed/);
    ran++;
  });
  await fc.assert(property, seeded(500));
  expect(ran).toBeGreaterThan(50);
});
