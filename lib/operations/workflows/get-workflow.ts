import { z } from "zod";
import { definitionSchema } from "@/lib/engine/definition";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, readDefinition } from "@/lib/workflows/revisions";
import { defineQuery } from "../define";
import { summarize, workflowSummary } from "./summary";

export const getWorkflow = defineQuery({
  name: "get_workflow",
  toolset: "workflows",
  title: "Read a workflow",
  description:
    "Returns a workflow's definition (workflowId from list_workflows) with the step_number of each step, and its revision.",
  permission: "read",
  input: { workflowId: fields.workflowId, revision: z.int32().min(1).optional().describe("Default: the newest.") },
  output: workflowSummary.extend({ definition: definitionSchema }),
  async handle({ tx, caller }, { workflowId, revision }) {
    const workflow = await findWorkflow(tx, caller, workflowId);
    const ref = { ...newestOf(workflow), revision: revision ?? workflow.revision };
    return { ...summarize(workflow), revision: ref.revision, definition: await readDefinition(tx, ref) };
  },
});
