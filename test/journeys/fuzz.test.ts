import fc from "fast-check";
import { expect, test } from "vitest";
import { explore } from "@/lib/journeys/explore/explore";
import { checkDefinition } from "@/lib/journeys/model/compile";
import { FIELD_TYPES } from "@/lib/journeys/model/field";
import { scenarioSchema } from "@/lib/journeys/scenarios/schema";
import { damaged, seeded, unlessRefused } from "../support/fuzz";
import { choices, compiled, exploreAndReplay, field, licence, run, TODAY, trader } from "./support";

const RULES = {
  text: { minLength: 2, maxLength: 9, maxWords: 3, pattern: "^\\w+$", default: "ab" },
  number: { min: 1, max: 9, decimals: 1 },
  choice: { choices: choices("a", "b") },
  choices: { choices: choices("a", "b"), minItems: 1, maxItems: 2 },
  date: { min: "2000-01-01", maxDaysInPast: 900, maxDaysInFuture: 9 },
  time: { min: "09:00", max: "17:00" },
  group: { parts: [field("part", "number", { min: 1 })] },
  files: { accept: ["image/png"], minItems: 1, maxItems: 2 },
};
const everyField = {
  name: "Sample form",
  pages: [{ id: "all", fields: FIELD_TYPES.map((type) => field(`${type}Field`, type, RULES[type])) }],
};

test.each([licence, everyField])("a damaged $name is refused, or can be explored", async (definition) => {
  let explored = 0;
  const property = fc.asyncProperty(fc.noBias(damaged(definition)), async (source) => {
    const { form, problems } = checkDefinition(source);
    if (!form) return void expect(problems).not.toEqual([]);
    let moves = 0;
    await unlessRefused(() => explore(form, TODAY, () => moves++ < 100));
    explored++;
  });
  await fc.assert(property, seeded(60));
  expect(explored).toBeGreaterThan(5);
});

test("a damaged scenario is refused, or gets a verdict", async () => {
  const forms = [compiled(licence), compiled(everyField)];
  const { scenarios } = await exploreAndReplay(forms[1]);
  const assertions = [
    { kind: "value", path: "dogs[0].dogName", value: "Rex" },
    { kind: "action", actionId: "send", payload: { url: "" } },
  ];
  const mocks = { actions: { send: { status: 201, body: { reference: "L-1" } } } };
  const steps = [{ pageId: "check", targetPageId: "you", visit: 1 }];
  const given = [{ id: "sample", ...trader, assertions, mocks, steps }, JSON.parse(JSON.stringify(scenarios[0]))];
  let judged = 0;
  for (const [index, form] of forms.entries()) {
    const property = fc.asyncProperty(fc.noBias(damaged(given[index])), async (scenario) => {
      if (scenarioSchema.safeParse(scenario).success && (await unlessRefused(() => run(form, scenario)))) judged++;
    });
    await fc.assert(property, seeded(150));
  }
  expect(judged).toBeGreaterThan(50);
});
