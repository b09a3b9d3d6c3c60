import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { definitionSchema } from "@/lib/engine/definition";
import { mutationSchema } from "@/lib/engine/mutation-schema";
import { FUNCTIONS } from "@/lib/engine/templates/functions";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import { planOf, set, start } from "../engine/support";

const jsonSchemaOf = (schema) => z.toJSONSchema(schema, { unrepresentable: "any" });
const page = (name) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");

test.each(STEP_KINDS)("$key has a valid example and a plain schema", ({ key, effect, example, params, tools }) => {
  const linked = [...(example.branches ?? []).flatMap(({ next = [] }) => next), ...(tools?.(example.params) ?? [])];
  const trigger = effect === "trigger" ? [] : [start(example.step_number)];
  const { problems } = planOf([...trigger, example, ...linked.map((number) => set(number, {}))]);
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(example.key).toBe(key);
  expect(jsonSchemaOf(params)).toMatchObject({ type: "object", additionalProperties: false });
});

test("the schemas that clients see have no references", () => {
  for (const schema of [definitionSchema, mutationSchema, ...STEP_KINDS.map(({ params }) => params)]) {
    expect(JSON.stringify(jsonSchemaOf(schema))).not.toContain('"$ref"');
  }
});

test("the manual names every template function", () => {
  expect([...FUNCTIONS.keys()].filter((name) => !page("templates").includes(`\`${name}(`))).toEqual([]);
});

test("the manual's first workflow is valid", () => {
  const { steps, ...rest } = JSON.parse(/```json\n(.*?)```/s.exec(page("workflows"))[1]);
  expect(planOf(steps, rest).problems).toEqual([]);
});
