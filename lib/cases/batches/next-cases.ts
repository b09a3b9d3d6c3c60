import { and, inArray } from "drizzle-orm";
import { testCases } from "@/db/schema/cases";
import { inWorkspace } from "@/db/workspace";
import { may, settingsLink } from "@/lib/access/permissions";
import { type Caller, currentSeat } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { requireTestable } from "@/lib/runs/admit";
import { preciseNow } from "@/lib/runs/drive";
import { RUN_STARTED } from "@/lib/runs/launch";
import { newRun } from "@/lib/runs/new-run";
import { findWorkflow, type Workflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { casesOf } from "../find";
import { scriptOf, withoutData } from "../spec";
import { type Batch, BATCH_TOOL, type BatchItem } from "./batch";

const CASES_PER_READ = 100;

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

/**
 * The cases from `from` on that share a workflow and a mode, with the seat of whoever started the batch, read afresh.
 * Rejects with a Refusal where that seat may no longer run them.
 */
export async function nextCases(batch: Batch, from: number, first: BatchItem) {
  const { workspaceId, door, address, actor } = batch;
  const following = batch.items.slice(from, from + (first.writeMode === "execute" ? 1 : CASES_PER_READ));
  const other = following.findIndex(
    (item) => item.workflowId !== first.workflowId || item.writeMode !== first.writeMode,
  );
  const items = other < 0 ? following : following.slice(0, other);

  const { caller, workflow, rows } = await inWorkspace(workspaceId, async (tx) => {
    const seat = await currentSeat(tx, batch);
    if (!seat || !may(seat, "test"))
      throw new Refusal(
        "PERMISSION_DENIED",
        "Whoever started this batch may no longer run tests here.",
        "Start another.",
      );
    const workflow = await findWorkflow(tx, seat, first.workflowId);
    const { id, version, spec, readStore } = testCases;
    const wanted = inArray(
      id,
      items.map(({ caseId }) => caseId),
    );
    const rows = await tx
      .select({ id, version, spec, readStore })
      .from(testCases)
      .where(and(casesOf(workflow), wanted));
    return {
      caller: { ...seat, door, address, client: actor.client },
      workflow,
      rows: new Map(rows.map((row) => [row.id, row])),
    };
  });
  const plan = await testablePlan(caller, workflow, first);

  /** Nothing for a case that has been edited or deleted since the batch began. */
  function admissionOf({ caseId, version, name, workflowId, revision, writeMode: mode }: BatchItem) {
    const row = rows.get(caseId);
    if (row?.version !== version) return [];
    const { spec, readStore } = row;
    const startedAt = preciseNow();
    const start = { mode, startedAt, usePins: false, trigger: { data: spec.input }, script: scriptOf(spec, startedAt) };
    const live = revision === workflow.liveRevision;
    const testCase = { version, name, workflowName: workflow.name, live, spec: withoutData(spec) };
    const run = newRun(
      caller,
      {
        ...{ workspaceId, workflowId, revision, batchId: batch.id, caseId, testCase, readStore, start },
        ...{ kind: "case_test", tool: BATCH_TOOL, idempotencyKey: null, fingerprint: batch.fingerprint },
      },
      LIMITS.runSeconds,
    );
    const summary = `${mode === "preview" ? "previewed" : "executed"} the test case “${name}” of “${workflow.name}”`;
    const target = { type: "run", id: run.id, name: workflow.name };
    return [{ run, entry: { action: RUN_STARTED, tool: BATCH_TOOL, summary, target } as const }];
  }

  return { caller, plan, admissionOf, until: from + items.length, readAt: Date.now() };
}
