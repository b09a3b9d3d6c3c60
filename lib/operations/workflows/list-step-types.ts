import { z } from "zod";
import { Refusal } from "@/lib/errors";
import { nearest } from "@/lib/nearest";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import { defineTask } from "../define";
import { pageInput, pageOf, pageOutput } from "../paging";
import { toJsonSchema } from "../schemas";

const stepType = z.object({
  key: z.string(),
  title: z.string(),
  description: z.string(),
  effect: z.string().describe("Preview holds back a step whose effect is write."),
  paramsSchema: z.unknown(),
  output: z.string(),
  example: z.unknown(),
});

let described: z.infer<typeof stepType>[] | undefined;

const describeAll = () =>
  (described ??= STEP_KINDS.map(({ key, title, description, effect, params, outputDescription, example }) => ({
    key,
    title,
    description,
    effect,
    paramsSchema: toJsonSchema(params, "input"),
    output: outputDescription,
    example,
  })));

export const listStepTypes = defineTask({
  name: "list_step_types",
  toolset: "workflows",
  title: "List step types",
  description:
    "Lists every kind of step that a workflow can hold, with its params as JSON Schema, its output and an example. Read this before create_workflow.",
  permission: "read",
  spansWorkspaces: true,
  action: null,
  input: {
    key: z.string().optional().describe("Only this kind, such as http/request."),
    cursor: z.string().optional().describe("The nextCursor of the page before."),
    limit: pageInput.limit,
  },
  output: pageOutput(stepType),
  async handle({ caller }, { key, cursor, limit }) {
    const all = describeAll();
    const keys = all.map((type) => type.key);
    if (key !== undefined && !keys.includes(key)) {
      throw new Refusal(
        "NOT_FOUND",
        `There is no step type "${key.slice(0, 80)}".`,
        `Did you mean ${nearest(key, keys)}?`,
      );
    }
    const items = all.slice(keys.indexOf(cursor ?? "") + 1).filter((type) => key === undefined || type.key === key);
    return pageOf(caller, items, limit, (type) => type.key);
  },
});
