import { z } from "zod";
import { definitionSchema } from "@/lib/engine/definition";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { compileWorkflow } from "@/lib/steps/catalogue";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { requireWithinSize } from "@/lib/workflows/save";
import { inspectWorkflow } from "@/lib/workflows/subflows";
import { defineQuery } from "../define";
import { problemFields, reportProblems } from "./problems";

export const validateWorkflow = defineQuery({
  name: "validate_workflow",
  toolset: "workflows",
  title: "Validate a workflow",
  description:
    "Checks a saved workflow (workflowId from list_workflows) or an unsaved definition, without running it. Finds cycles, " +
    "unreachable steps, references to steps that cannot have run, misplaced secrets and bad params, and says how to fix each. " +
    "In a saved workflow it also finds subflows that do not exist or call themselves.",
  permission: "read",
  input: {
    workflowId: fields.workflowId.optional(),
    definition: definitionSchema.optional(),
    skip: z.int().min(0).default(0).describe("Leave out this many problems, to read those that were omitted."),
  },
  output: z.object(problemFields),
  async handle({ tx, caller }, { workflowId, definition, skip }) {
    if (workflowId && !definition) {
      const plan = await planOf(newestOf(await findWorkflow(tx, caller, workflowId)), tx);
      return reportProblems(caller, (await inspectWorkflow(tx, caller, workflowId, plan)).problems, skip);
    }
    if (workflowId || !definition)
      throw new Refusal(
        "INVALID_INPUT",
        "Pass exactly one of workflowId and definition.",
        "list_workflows gives the IDs.",
      );
    requireWithinSize(definition);
    return reportProblems(caller, compileWorkflow(definition).problems, skip);
  },
});
