import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { caseBatches } from "@/db/schema/cases";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import type { WriteMode } from "@/lib/engine/host";
import { visibleTo } from "@/lib/workflows/find";

export const BATCH_TOOL = "run_test_cases";

export interface BatchItem {
  caseId: number;
  /** A case that is edited before its turn is passed over: it is no longer what was asked for. */
  version: number;
  name: string;
  writeMode: WriteMode;
  workflowId: string;
  revision: number;
}

/** In the order that they start: the previews, then those that execute. */
export type BatchItems = BatchItem[];

export type Batch = typeof caseBatches.$inferSelect;

export const isBatch = ({ workspaceId, id }: Pick<Batch, "workspaceId" | "id">) =>
  and(eq(caseBatches.workspaceId, workspaceId), eq(caseBatches.id, id));

/** Spelled as its index is. */
export const unfinishedCaseRun = sql`${runs.batchId} is not null and ${runs.status} in ('queued', 'running', 'waiting_approval')`;

/** A seat sees a batch where it sees all of its workflows. */
export async function findBatchWhere(
  tx: Transaction,
  seat: Seat,
  condition: SQL | undefined,
): Promise<Batch | undefined> {
  const seen = tx
    .select({ id: workflows.id })
    .from(workflows)
    .where(and(visibleTo(seat), sql`${workflows.id} = any(${caseBatches.workflowIds})`));
  const [batch] = await tx
    .select()
    .from(caseBatches)
    .where(
      and(eq(caseBatches.workspaceId, seat.workspace.id), condition, sql`${caseBatches.workflowIds} <@ array${seen}`),
    );
  return batch;
}

/** Starts no further case. It waits for an admission that is under way, so the runs to cancel are all there after it. */
export const stopBatches = (tx: Transaction, workspaceId: string, which: SQL | undefined, why: string) =>
  tx
    .update(caseBatches)
    .set({ stopped: why, leaseId: null, leaseUntil: null })
    .where(and(eq(caseBatches.workspaceId, workspaceId), isNotNull(caseBatches.leaseUntil), which))
    .returning({ id: caseBatches.id });
