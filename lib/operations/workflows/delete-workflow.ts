import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { runs } from "@/db/schema/runs";
import * as fields from "@/lib/fields";
import { cancelRuns } from "@/lib/runs/stop";
import { disarm } from "@/lib/triggers/arm";
import { changeWorkflow, findWorkflow, workflowTarget } from "@/lib/workflows/find";
import { defineChange } from "../define";

export const deleteWorkflow = defineChange({
  name: "delete_workflow",
  toolset: "workflows",
  title: "Delete a workflow",
  description:
    "Unpublishes and deletes a workflow (workflowId from list_workflows). Its unfinished live runs are cancelled. Its runs can still be read. A subflow step that calls it will fail.",
  permission: "operate",
  action: "workflows.deleted",
  destructive: true,
  input: { workflowId: fields.workflowId },
  output: z.object({ workflowId: z.string() }),
  async handle({ tx, caller }, { workflowId }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    await changeWorkflow(tx, workflow, { liveRevision: null, deletedAt: new Date() });
    await disarm(tx, workflow);
    const live = and(eq(runs.workflowId, workflowId), eq(runs.kind, "live"));
    const { afterCommit } = await cancelRuns(tx, workflow.workspaceId, live);
    return {
      afterCommit,
      result: { workflowId },
      entry: {
        summary: `deleted the workflow “${workflow.name}”`,
        target: workflowTarget(workflow),
        before: { revision: workflow.revision, liveRevision: workflow.liveRevision },
      },
    };
  },
});
