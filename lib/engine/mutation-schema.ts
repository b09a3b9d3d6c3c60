import { z } from "zod";
import { jsonObject } from "@/lib/fields";
import { anyJson, branchSchema, nameSchema, stepNumberSchema, stepSchema } from "./definition";

const OPS = [
  "add_step",
  "update_step",
  "remove_step",
  "connect",
  "disconnect",
  "set_branches",
  "rename",
  "set_output",
  "set_input_schema",
] as const;

export const mutationSchema = z.strictObject({
  op: z
    .enum(OPS)
    .describe(
      "add_step {step, from?, branch?}; update_step {stepNumber, changes}; remove_step {stepNumber}; " +
        "connect and disconnect {from, to, branch?}; set_branches {stepNumber, branches}; rename {name}; " +
        "set_output {output}; set_input_schema {inputSchema}.",
    ),
  step: stepSchema
    .partial({ step_number: true })
    .optional()
    .describe("Without a step_number, it gets the highest plus one."),
  stepNumber: stepNumberSchema.optional(),
  changes: jsonObject
    .optional()
    .describe("Fields of the step to replace; null removes one. `params` is merged by name, and null removes a param."),
  from: stepNumberSchema.optional().describe("The step that the link leaves. With add_step, it leads to the new step."),
  to: stepNumberSchema.optional(),
  branch: z.string().optional().describe("The ID of the branch of `from` that holds the link. Default: its next."),
  branches: z.array(branchSchema).optional(),
  name: nameSchema.optional().describe("The workflow's new name."),
  output: anyJson.optional().describe("Leave it out to remove the workflow's output template."),
  inputSchema: jsonObject.optional().describe("Leave it out to remove the schema."),
});

export type Mutation = z.infer<typeof mutationSchema>;
