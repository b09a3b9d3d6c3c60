import { and, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { takeTurn } from "@/db/workspace";
import { may, requirePermission, settingsLink } from "@/lib/access/permissions";
import type { Caller } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import { findWorkflow } from "@/lib/workflows/find";
import { driven } from "./drive";
import { endingsOf } from "./end-together";
import { Stopped } from "./lease";
import { resumeSoon } from "./resume";
import type { Run } from "./run";

/** How long a call that cancels waits to see the end. */
export const SECONDS_TO_STOP = 5;

export async function requireCancellable(
  tx: Transaction,
  caller: Caller,
  run: Pick<Run, "workflowId" | "revision" | "connectionId"> & Partial<Pick<Run, "kind">>,
) {
  if (run.kind === "live") return requirePermission(caller, "operate", "Cancelling a live run");
  const { liveRevision } = await findWorkflow(tx, caller, run.workflowId, { deleted: true });
  if (run.revision === liveRevision && run.connectionId !== caller.connection?.id && !may(caller, "operate")) {
    const message = "This run tests what is Live, and only Full access may cancel that.";
    throw new Refusal(
      "MCP_TEST_LIVE_REFUSED",
      message,
      `An admin can change this connection's level at ${settingsLink(caller)}`,
    );
  }
}

/**
 * Marks unfinished runs as cancelled. Whoever drives one stops it within a second, and before any further effect. A
 * parked one is queued, so that it ends by the same path. Call `afterCommit` to stop this server's own at once.
 */
export async function cancelRuns(tx: Transaction, workspaceId: string, which: SQL | undefined) {
  await takeTurn(tx, endingsOf(workspaceId));
  const parked = eq(runs.status, "waiting_approval");
  const marked = await tx
    .update(runs)
    .set({
      stopReason: "cancelled",
      status: sql`case when ${parked} then 'queued' else ${runs.status} end`,
      leaseUntil: sql`case when ${runs.leaseId} is null then now() else ${runs.leaseUntil} end`,
    })
    .where(
      and(
        eq(runs.workspaceId, workspaceId),
        inArray(runs.status, ["queued", "running", "waiting_approval"]),
        isNull(runs.stopReason),
        which,
      ),
    )
    .returning({ id: runs.id });
  return {
    count: marked.length,
    afterCommit() {
      for (const { id } of marked) driven.get(id)?.controller.abort(new Stopped("cancelled"));
      resumeSoon();
    },
  };
}
