import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { editor } from "../editors";

export const errorTrigger = defineStep({
  key: "errorTrigger",
  title: "Error",
  description: "Starts when a live run of another workflow fails. A failed test never starts it.",
  effect: "trigger",
  params: z.strictObject({
    workflowIds: z
      .array(z.guid("Expected a workflow's ID").meta(editor("workflow")))
      .max(100)
      .optional()
      .describe("The workflows to watch. Default: all others."),
  }),
  literal: ["workflowIds"],
  outputDescription: "{workflowId, workflowName, executionId, failure: {stepNumber, code, message}}",
  example: { step_number: 1, name: "A run failed", key: "errorTrigger", params: {} },
  trigger: { output: (data = {}) => data },
});
