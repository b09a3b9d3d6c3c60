import { z } from "zod";
import { revisions } from "@/db/schema/workflows";
import * as fields from "@/lib/fields";
import { findWorkflow, workflowTarget } from "@/lib/workflows/find";
import { isRevision, newestOf, revisionNotFound } from "@/lib/workflows/revisions";
import { defineChange } from "../define";

export const labelRevision = defineChange({
  name: "label_revision",
  toolset: "workflows",
  title: "Label a revision",
  description:
    "Gives a revision (from list_revisions) of a workflow (workflowId from list_workflows) a short label, such as " +
    '"Before the new pricing". It makes no new revision.',
  permission: "edit",
  action: "workflows.labelled",
  input: {
    workflowId: fields.workflowId,
    revision: fields.revision,
    label: fields.plainText(80).nullable().describe("Null removes the label."),
  },
  output: z.object({ workflowId: z.string(), revision: z.number(), label: z.string().nullable() }),
  async handle({ tx, caller }, { workflowId, revision, label }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    const which = isRevision({ ...newestOf(workflow), revision });
    const [before] = await tx.select({ label: revisions.label }).from(revisions).where(which);
    if (!before) throw revisionNotFound(revision);
    const result = { workflowId, revision, label };
    if (before.label === label) return { result, entry: null };
    await tx.update(revisions).set({ label }).where(which);
    const named = `revision ${revision} of “${workflow.name}”`;
    const summary = label === null ? `removed the label of ${named}` : `labelled ${named} as “${label}”`;
    return { result, entry: { summary, target: workflowTarget(workflow), before, after: { label } } };
  },
});
