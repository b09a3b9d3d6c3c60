import { and, inArray } from "drizzle-orm";
import { testCases } from "@/db/schema/cases";
import { inWorkspace } from "@/db/workspace";
import { may } from "@/lib/access/permissions";
import { currentSeat } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { findWorkflow } from "@/lib/workflows/find";
import { admissionOfCase, testablePlan } from "../admission";
import { casesOf, workflowSpec } from "../find";
import type { Batch, BatchItem } from "./batch";

const CASES_PER_READ = 100;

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
    const { id, version, readStore } = testCases;
    const wanted = inArray(
      id,
      items.map(({ caseId }) => caseId),
    );
    const rows = await tx
      .select({ id, version, spec: workflowSpec, readStore })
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
  function admissionOf(item: BatchItem) {
    const row = rows.get(item.caseId);
    return row?.version === item.version ? [admissionOfCase(caller, workflow, { ...item, ...row }, batch)] : [];
  }

  return { caller, plan, admissionOf, until: from + items.length, readAt: Date.now() };
}
