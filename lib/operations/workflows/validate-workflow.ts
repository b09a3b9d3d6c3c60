import { z } from "zod";
import { definitionSchema } from "@/lib/engine/definition";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { compileWorkflow } from "@/lib/steps/catalogue";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { requireWithinSize } from "@/lib/workflows/save";
import { defineQuery } from "../define";
import { problemFields, reportProblems } from "./problems";

export const validateWorkflow = defineQuery({
  name: "validate_workflow",
  toolset: "workflows",
  title: "Validate a workflow",
  description:
    "Checks a saved workflow (workflowId from list_workflows) or an unsaved definition, without running it. Finds cycles, " +
    "unreachable steps, references to steps that cannot have run, misplaced secrets and bad params, and says how to fix each.",
  permission: "read",
  input: { workflowId: fields.workflowId.optional(), definition: definitionSchema.optional() },
  output: z.object(problemFields),
  async handle({ tx, caller }, { workflowId, definition }) {
    if (workflowId && !definition)
      return reportProblems((await planOf(newestOf(await findWorkflow(tx, caller, workflowId)), tx)).problems);
    if (workflowId || !definition)
      throw new Refusal(
        "INVALID_INPUT",
        "Pass exactly one of workflowId and definition.",
        "list_workflows gives the IDs.",
      );
    requireWithinSize(definition);
    return reportProblems(compileWorkflow(definition).problems);
  },
});
