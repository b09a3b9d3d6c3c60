import * as fields from "@/lib/fields";
import { disarm } from "@/lib/triggers/arm";
import { changeWorkflow, findWorkflow, workflowTarget } from "@/lib/workflows/find";
import { defineChange } from "../define";
import { summarize, workflowSummary } from "./summary";

export const unpublishWorkflow = defineChange({
  name: "unpublish_workflow",
  toolset: "workflows",
  title: "Unpublish a workflow",
  description:
    "Makes a Live workflow (workflowId from list_workflows) a draft again, and disarms its trigger. Its revisions and runs are kept, and runs under way go on.",
  permission: "operate",
  action: "workflows.unpublished",
  destructive: true,
  input: { workflowId: fields.workflowId },
  output: workflowSummary,
  async handle({ tx, caller }, { workflowId }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    if (workflow.liveRevision === null) return { result: summarize(workflow), entry: null };
    await disarm(tx, workflow);
    return {
      result: summarize(await changeWorkflow(tx, workflow, { liveRevision: null })),
      entry: {
        summary: `unpublished “${workflow.name}”`,
        target: workflowTarget(workflow),
        before: { liveRevision: workflow.liveRevision },
        after: { liveRevision: null },
      },
    };
  },
});
