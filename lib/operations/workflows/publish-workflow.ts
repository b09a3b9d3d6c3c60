import { z } from "zod";
import * as fields from "@/lib/fields";
import { changeWorkflow, findWorkflow, workflowTarget } from "@/lib/workflows/find";
import { requirePublishable } from "@/lib/workflows/publish";
import { defineChange } from "../define";
import { problemFields, reportProblems } from "./problems";
import { summarize, workflowSummary } from "./summary";

export const publishWorkflow = defineChange({
  name: "publish_workflow",
  toolset: "workflows",
  title: "Publish a workflow",
  description:
    "Makes a revision of a workflow (workflowId from list_workflows) Live. Later edits are drafts until they are published in turn; " +
    "publish an older revision to roll back. It is refused while validate_workflow finds an error, and where the workflow or one that " +
    "it calls uses secrets, integrations or Data Stores beyond this connection's own permissions.",
  permission: "operate",
  action: "workflows.published",
  destructive: true,
  input: {
    workflowId: fields.workflowId,
    revision: z.int32().min(1).optional().describe("The revision that you tested. Default: the newest."),
  },
  output: workflowSummary.extend(problemFields),
  async handle({ tx, caller }, { workflowId, revision }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    const liveRevision = revision ?? workflow.revision;
    const problems = reportProblems(caller, await requirePublishable(tx, caller, workflow, liveRevision));
    if (liveRevision === workflow.liveRevision) return { result: { ...summarize(workflow), ...problems }, entry: null };
    return {
      result: { ...summarize(await changeWorkflow(tx, workflow, { liveRevision })), ...problems },
      entry: {
        summary: `published revision ${liveRevision} of “${workflow.name}”`,
        target: workflowTarget(workflow),
        before: { liveRevision: workflow.liveRevision },
        after: { liveRevision },
      },
    };
  },
});
