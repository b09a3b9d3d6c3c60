// How a workflow's test case becomes a run.
import { settingsLink } from "@/lib/access/permissions";
import type { Caller } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { requireTestable } from "@/lib/runs/admit";
import { preciseNow } from "@/lib/runs/drive";
import { RUN_STARTED } from "@/lib/runs/launch";
import { newRun } from "@/lib/runs/new-run";
import type { Workflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { type Batch, BATCH_TOOL, type BatchItem } from "./batches/batch";
import { type CaseSpec, scriptOf, withoutData } from "./spec";

export const PLAN_TOOL = "execute_test_plan";

/** The plan that a case may run now. Rejects with what a test of it would be refused with. */
export async function testablePlan(
  caller: Caller,
  workflow: Workflow,
  { revision, writeMode, name, caseId }: BatchItem,
) {
  const plan = await planOf({ ...newestOf(workflow), revision });
  await requireTestable(caller, { ...workflow, revision }, plan, writeMode).catch((error: unknown) => {
    if (!(error instanceof Refusal) || error.code !== "MCP_PAUSED" || caller.workspace.stopped) throw error;
    const hint = `Pass the caseIds of the preview cases, or ask an admin to turn on Billable runs at ${settingsLink(caller)}`;
    throw new Refusal(error.code, `“${name}” (case ${caseId}) is set to execute. ${error.message}`, hint);
  });
  return plan;
}

/** With no batch, the run belongs to a test plan. */
export function admissionOfCase(
  caller: Caller,
  workflow: Workflow,
  item: BatchItem & { spec: CaseSpec; readStore: boolean },
  batch: Pick<Batch, "id" | "fingerprint"> | null,
) {
  const { caseId, version, name, workflowId, revision, writeMode: mode, spec, readStore } = item;
  const tool = batch ? BATCH_TOOL : PLAN_TOOL;
  const startedAt = preciseNow();
  const start = { mode, startedAt, usePins: false, trigger: { data: spec.input }, script: scriptOf(spec, startedAt) };
  const live = revision === workflow.liveRevision;
  const testCase = { version, name, workflowName: workflow.name, live, spec: withoutData(spec) };
  const run = newRun(
    caller,
    {
      ...{ workspaceId: workflow.workspaceId, workflowId, revision, caseId, testCase, readStore, start, tool },
      ...{ kind: "case_test", batchId: batch?.id ?? null, idempotencyKey: null, fingerprint: batch?.fingerprint ?? "" },
    },
    LIMITS.runSeconds,
  );
  const summary = `${mode === "preview" ? "previewed" : "executed"} the test case “${name}” of “${workflow.name}”`;
  const target = { type: "run", id: run.id, name: workflow.name };
  return { run, entry: { action: RUN_STARTED, tool, summary, target } as const };
}
