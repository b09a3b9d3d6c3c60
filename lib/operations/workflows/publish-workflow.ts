import { type GateVerdict, passPublishGate } from "@/lib/cases/gate";
import * as fields from "@/lib/fields";
import { wakeQueue } from "@/lib/jobs/queue";
import { arm } from "@/lib/triggers/arm";
import { changeWorkflow, findWorkflow, workflowTarget } from "@/lib/workflows/find";
import { requirePublishable } from "@/lib/workflows/publish";
import { gateSchema, presentGate } from "../cases/gate";
import { defineChange } from "../define";
import { problemFields, reportProblems } from "./problems";
import { summarize, workflowSummary } from "./summary";

const HOW: Partial<Record<GateVerdict, string>> = {
  quarantined: ", with cases in quarantine",
  untested: ", untested",
  rollback: ", as a rollback",
  gate_off: ", with the publish gate off",
  overridden: ", overriding the publish gate",
};

export const publishWorkflow = defineChange({
  name: "publish_workflow",
  toolset: "workflows",
  title: "Publish a workflow",
  description:
    "Makes a revision of a workflow (workflowId from list_workflows) Live, and arms its trigger (get_trigger). Later edits are drafts until they are published in turn; " +
    "publish an older revision to roll back. It is refused while validate_workflow finds an error, and where the workflow or one that " +
    "it calls uses secrets, integrations or Data Stores beyond this connection's own permissions. It is also refused until " +
    "every test case of the workflow has passed on that revision (run_test_cases), unless it is an earlier one that was Live before. " +
    "Read gate.weakened in the result.",
  permission: "operate",
  action: "workflows.published",
  destructive: true,
  input: {
    workflowId: fields.workflowId,
    revision: fields.revision.optional().describe("The revision that you tested. Default: the newest."),
    overrideReason: fields
      .plainText(500)
      .optional()
      .describe("For an admin in the dashboard only: why to publish past the gate."),
  },
  output: workflowSummary.extend({ ...problemFields, gate: gateSchema }),
  async handle({ tx, caller }, { workflowId, revision, overrideReason }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    const liveRevision = revision ?? workflow.revision;
    const problems = reportProblems(caller, await requirePublishable(tx, caller, workflow, liveRevision));
    const passed = await passPublishGate(tx, caller, workflow, liveRevision, overrideReason);
    const gate = presentGate(caller, passed);
    if (liveRevision === workflow.liveRevision)
      return { result: { ...summarize(workflow), ...problems, gate }, entry: null };
    await arm(tx, workflow, liveRevision);
    return {
      afterCommit: wakeQueue,
      result: { ...summarize(await changeWorkflow(tx, workflow, { liveRevision })), ...problems, gate },
      entry: {
        summary: `published revision ${liveRevision} of “${workflow.name}”${HOW[gate.verdict] ?? ""}`,
        target: workflowTarget(workflow),
        before: { liveRevision: workflow.liveRevision },
        after: {
          liveRevision,
          gate: gate.verdict,
          ...(gate.verdict === "overridden" && { overrideReason }),
          ...(gate.blockingCount > 0 && { casesNotPassed: passed.blocking.map(({ caseId }) => caseId) }),
          ...(gate.weakenedCount > 0 && { casesWeakened: [...new Set(passed.weakened.map(({ caseId }) => caseId))] }),
        },
      },
    };
  },
});
