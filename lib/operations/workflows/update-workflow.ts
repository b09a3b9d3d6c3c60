import { z } from "zod";
import { definitionSchema } from "@/lib/engine/definition";
import { mutationSchema } from "@/lib/engine/mutation-schema";
import { applyMutations } from "@/lib/engine/mutations";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { WORKFLOW_UPDATED } from "@/lib/workflows/save";
import { defineChange } from "../define";
import { baseRevision, editResult, saveEdit } from "./edit";

export const updateWorkflow = defineChange({
  name: "update_workflow",
  toolset: "workflows",
  title: "Edit a workflow",
  description:
    "Saves a new draft revision, from a whole definition or from a batch of mutations that apply in order, all or nothing. " +
    "get_workflow supplies workflowId and baseRevision. An edit never changes what is Live, and one that changes nothing makes no revision.",
  permission: "edit",
  action: WORKFLOW_UPDATED,
  input: {
    workflowId: fields.workflowId,
    baseRevision,
    definition: definitionSchema.optional(),
    mutations: z.array(mutationSchema).min(1).max(1000).optional(),
  },
  output: editResult,
  async handle({ tx, caller }, { workflowId, baseRevision, definition, mutations }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    if (!definition === !mutations)
      throw new Refusal(
        "INVALID_INPUT",
        "Pass exactly one of definition and mutations.",
        "mutations suits a small edit.",
      );
    return saveEdit(tx, caller, workflow, baseRevision, (old) => definition ?? applyMutations(old, mutations ?? []));
  },
});
