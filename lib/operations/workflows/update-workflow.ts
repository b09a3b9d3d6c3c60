import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { definitionSchema } from "@/lib/engine/definition";
import { applyMutations, mutationSchema } from "@/lib/engine/mutations";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, readDefinition } from "@/lib/workflows/revisions";
import { checkForSave, saveDraft, WORKFLOW_UPDATED } from "@/lib/workflows/save";
import { defineChange } from "../define";
import { problemFields, reportProblems } from "./problems";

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
    baseRevision: z
      .int()
      .min(1)
      .describe("The revision that this edit was made from. It is refused if there is a newer one."),
    definition: definitionSchema.optional(),
    mutations: z.array(mutationSchema).min(1).max(1000).optional(),
  },
  output: z.object({ workflowId: z.string(), revision: z.number(), changed: z.boolean(), ...problemFields }),
  async handle({ tx, caller }, { workflowId, baseRevision, definition, mutations }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    if (!definition === !mutations)
      throw new Refusal(
        "INVALID_INPUT",
        "Pass exactly one of definition and mutations.",
        "mutations suits a small edit.",
      );
    if (baseRevision !== workflow.revision) {
      const message = `This edit was made from revision ${baseRevision}, but the newest is ${workflow.revision}. Nothing was saved.`;
      throw new Refusal("REVISION_CONFLICT", message, "Read it again with get_workflow, and make the edit on that.");
    }
    const old = await readDefinition(tx, newestOf(workflow));
    const next = definition ?? applyMutations(old, mutations ?? []);
    const problems = reportProblems(caller, checkForSave(next));
    if (isDeepStrictEqual(old, JSON.parse(JSON.stringify(next)))) {
      return { result: { workflowId, revision: baseRevision, changed: false, ...problems }, entry: null };
    }

    const { revision, entry } = await saveDraft(tx, caller, workflow, old, next);
    return { result: { workflowId, revision, changed: true, ...problems }, entry };
  },
});
