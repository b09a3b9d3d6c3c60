import { z } from "zod";
import { jsonObject } from "@/lib/fields";
import { isJsonObject, type Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";

// It passes the value through untouched, where z.json() would copy it and drop a `__proto__` key.
export const anyJson = z.custom<Json>((value) => value !== undefined, "Required");

/** For a z.record(), which would drop a `__proto__` key without a word, and check every entry however many fail. */
export const losingNoKey = <Record extends z.ZodType>(record: Record) =>
  z.preprocess((value, context) => {
    if (!isJsonObject(value)) return value;
    if (Object.hasOwn(value, "__proto__"))
      context.addIssue({ code: "custom", message: '"__proto__" cannot be used as a name here' });
    if (Object.keys(value).length > LIMITS.namesPerMap)
      context.addIssue({ code: "custom", message: `Has more than the limit of ${LIMITS.namesPerMap} names` });
    return value;
  }, record);

export const stepNumberSchema = z.number().int().min(1).max(1_000_000);
export const nameSchema = z.string().min(1).max(200);
const links = z.array(stepNumberSchema).max(LIMITS.stepsPerWorkflow);

export const conditionSchema = jsonObject.meta({
  type: "object",
  description:
    "{left, op, right}, {all: [conditions]}, {any: [conditions]} or {not: condition}. " +
    "op: eq, ne, gt, gte, lt, lte, contains, startsWith, endsWith, in, matches, exists or isEmpty.",
});

export const branchSchema = z.strictObject({
  id: z.string().min(1).max(100),
  name: nameSchema.optional(),
  when: conditionSchema.optional(),
  next: links.optional(),
});

export const stepSchema = z.strictObject({
  step_number: stepNumberSchema.describe("Unique in the workflow, and never changed by an edit."),
  name: nameSchema,
  key: z.string().max(100).describe("The kind of step, from list_step_types."),
  params: jsonObject.optional(),
  next: links.optional().describe("The steps that follow."),
  branches: z.array(branchSchema).optional().describe("On routing steps. A branch with no `when` is the fallback."),
  forEach: z.string().optional().describe("A template that gives a list. The step runs for each $item."),
  saveAs: z
    .string()
    .regex(/^[A-Za-z_]\w{0,63}$/, "Expected a name of letters, digits and _, such as total")
    .optional()
    .describe("Also stores the output as the global @.NAME."),
  retry: z
    .strictObject({
      attempts: z.number().int().min(1).max(LIMITS.triesPerStep).describe("Tries in all, the first included."),
      backoffMs: z.number().int().min(0).max(60_000).optional().describe("The first wait; it doubles. Default 1000."),
    })
    .optional(),
  onError: z.enum(["fail", "continue"]).optional(),
  timeoutSeconds: z.number().positive().max(LIMITS.maxStepSeconds).optional(),
  testingData: anyJson.optional().describe("Sample output."),
  outputPinned: z.boolean().optional().describe("Tests use testingData in place of running the step."),
});

export const definitionSchema = z.strictObject({
  name: nameSchema,
  steps: z.array(stepSchema),
  output: anyJson.optional().describe("A template, or an object of them. Default: the last step's output."),
  inputSchema: jsonObject.optional().describe("JSON Schema for the trigger's input."),
});

export type Branch = z.infer<typeof branchSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Definition = z.infer<typeof definitionSchema>;
