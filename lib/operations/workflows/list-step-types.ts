import { z } from "zod";
import { Refusal } from "@/lib/errors";
import { nearest } from "@/lib/nearest";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import { bytesOf, leading, responseBudget } from "../budget";
import { defineTask } from "../define";
import { pageInput, pageOf, pageOutput } from "../paging";
import { toJsonSchema } from "../schemas";
import { GUIDE, guideSchema } from "./guide";

const stepType = z.object({
  key: z.string(),
  title: z.string(),
  description: z.string(),
  effect: z.string().describe("Preview holds back a step whose effect is write."),
  paramsSchema: z.unknown(),
  literalParams: z.array(z.string()).readonly().optional().describe("These take no templates."),
  urlParams: z.array(z.string()).readonly().optional().describe("Values are encoded for their place in these."),
  secretParams: z.array(z.string()).readonly().optional().describe("These may name a secret."),
  branches: z
    .union([z.literal("conditional"), z.array(z.string()).readonly()])
    .optional()
    .describe("conditional: any branches, each with a when. A list: the branches with these IDs."),
  loopBranch: z.string().optional().describe("The branch that runs for each item."),
  output: z.string(),
  example: z.unknown(),
});

let described: z.infer<typeof stepType>[] | undefined;

const describeAll = () =>
  (described ??= STEP_KINDS.map((kind) => ({
    key: kind.key,
    title: kind.title,
    description: kind.description,
    effect: kind.effect,
    paramsSchema: toJsonSchema(kind.params, "input"),
    literalParams: kind.literal,
    urlParams: kind.urls,
    secretParams: kind.secretsIn,
    branches: kind.branches,
    loopBranch: kind.loopBranch,
    output: kind.outputDescription,
    example: kind.example,
  })));

export const listStepTypes = defineTask({
  name: "list_step_types",
  toolset: "workflows",
  title: "List step types",
  description:
    "The manual for writing workflows: a guide to the format, templates and conditions, and every kind of step with its params as JSON Schema, its output and an example. Read this before create_workflow.",
  permission: "read",
  spansWorkspaces: true,
  action: null,
  input: {
    key: z.string().optional().describe("Only this kind, such as http/request."),
    cursor: z.string().optional().describe("The nextCursor of the page before."),
    limit: pageInput.limit,
  },
  output: pageOutput(stepType).extend({
    guide: guideSchema.optional(),
    keys: z.array(z.string()).optional().describe("Of every kind. On the first page only."),
  }),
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
    const page = pageOf(caller, items, limit, (type) => type.key);
    if (key !== undefined || cursor !== undefined) return page;
    const front = { guide: GUIDE, keys };
    const fitting = leading(page.items, responseBudget(caller) - bytesOf(front) - 200);
    // Any cursor that is no key starts at the first kind.
    const nextCursor = fitting.length === all.length ? null : (fitting.at(-1)?.key ?? "guide");
    return { ...front, items: fitting, nextCursor };
  },
});
