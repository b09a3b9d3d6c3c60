import { z } from "zod";
import { isAdmin } from "@/lib/access/levels";
import { requirePermission } from "@/lib/access/permissions";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { changeWorkflow, findWorkflow, workflowTarget } from "@/lib/workflows/find";
import { defineChange } from "../define";
import { summarize, workflowSummary } from "./summary";

export const setWorkflowPrivate = defineChange({
  name: "set_workflow_private",
  toolset: "workflows",
  title: "Change who sees a workflow",
  description:
    "A private workflow (workflowId from list_workflows) and its runs are seen only by its author and admins, who alone can change this.",
  permission: "edit",
  action: "workflows.visibility_changed",
  input: { workflowId: fields.workflowId, private: z.boolean() },
  output: workflowSummary,
  async handle({ tx, caller }, input) {
    const workflow = await findWorkflow(tx, caller, input.workflowId, { lock: true });
    if (workflow.authorId !== caller.user.id && !isAdmin(caller.role)) {
      const message = `Only the author of “${workflow.name}” or an admin can change who sees it.`;
      throw new Refusal("PERMISSION_DENIED", message, "Ask one of them.");
    }
    if (workflow.liveRevision !== null) requirePermission(caller, "operate", "Changing who sees a Live workflow");
    if (workflow.private === input.private) return { result: summarize(workflow), entry: null };
    return {
      result: summarize(await changeWorkflow(tx, workflow, { private: input.private })),
      entry: {
        summary: `made “${workflow.name}” ${input.private ? "private" : "visible to the workspace"}`,
        target: workflowTarget(workflow),
        before: { private: workflow.private },
        after: { private: input.private },
      },
    };
  },
});
