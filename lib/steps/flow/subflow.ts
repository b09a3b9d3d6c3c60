import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import { defineStep } from "@/lib/engine/kind";
import { editor } from "../editors";

export const calledWorkflowId = z
  .string()
  .regex(/^[\w-]{1,100}$/, "Expected a workflow's ID, written out")
  .meta(editor("workflow"))
  .describe("From list_workflows. It takes no template.");

export const subflow = defineStep({
  key: "flow/subflow",
  title: "Subflow",
  description: "Runs another workflow and waits for its output. In a preview, its writes are held back too.",
  effect: "none",
  params: z.strictObject({
    workflowId: calledWorkflowId,
    input: anyJson.optional().describe("What the workflow's trigger receives."),
  }),
  literal: ["workflowId"],
  timeoutSeconds: "optional",
  outputDescription: "The output of the workflow that it calls.",
  example: {
    step_number: 2,
    name: "Look up the customer",
    key: "flow/subflow",
    params: { workflowId: "00000000-0000-7000-8000-000000000000", input: { email: "{{ 1.email }}" } },
  },
  calledWorkflows: ({ workflowId }) => (typeof workflowId === "string" ? [workflowId] : []),
  run: ({ workflowId, input = {} }, context) => context.callWorkflow(workflowId, input),
});
