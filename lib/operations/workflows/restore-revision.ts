import { z } from "zod";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, readDefinition } from "@/lib/workflows/revisions";
import { defineChange } from "../define";
import { baseRevision, editResult, saveEdit } from "./edit";

export const restoreRevision = defineChange({
  name: "restore_revision",
  toolset: "workflows",
  title: "Restore a revision",
  description:
    "Saves an earlier revision's definition (revision from list_revisions, workflowId from list_workflows) as a new draft " +
    "revision. No revision is lost, and what is Live stays as it is: to roll Live back, call publish_workflow with that revision.",
  permission: "edit",
  action: "workflows.restored",
  input: { workflowId: fields.workflowId, revision: fields.revision.describe("The one to bring back."), baseRevision },
  output: editResult.extend({ restoredFrom: z.number() }),
  async handle({ tx, caller }, { workflowId, revision, baseRevision }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    const restored = await readDefinition(tx, { ...newestOf(workflow), revision });
    const { result, entry } = await saveEdit(tx, caller, workflow, baseRevision, () => restored);
    const summary = `restored revision ${revision} of “${restored.name}” as revision ${result.revision}`;
    return { result: { ...result, restoredFrom: revision }, entry: entry && { ...entry, summary } };
  },
});
