import * as fields from "@/lib/fields";
import { disarmCallers } from "@/lib/plans/disarm";
import { disarm } from "@/lib/triggers/arm";
import { changeWorkflow, findWorkflow, workflowTarget } from "@/lib/workflows/find";
import { defineChange } from "../define";
import { disarmed } from "../plans/fields";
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
  output: workflowSummary.extend({ disarmed }),
  async handle({ tx, caller }, { workflowId }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    if (workflow.liveRevision === null) return { result: { ...summarize(workflow), disarmed: [] }, entry: null };
    await disarm(tx, workflow);
    const summary = summarize(await changeWorkflow(tx, workflow, { liveRevision: null }));
    return {
      result: { ...summary, disarmed: await disarmCallers(tx, caller, workflow) },
      entry: {
        summary: `unpublished “${workflow.name}”`,
        target: workflowTarget(workflow),
        before: { liveRevision: workflow.liveRevision },
        after: { liveRevision: null },
      },
    };
  },
});
