import { and, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { driven } from "./drive";
import { Stopped } from "./lease";
import { resumeSoon } from "./resume";

/**
 * Marks unfinished runs as cancelled. Whoever drives one stops it within a second, and before any further effect. A
 * parked one is queued, so that it ends by the same path. Call `afterCommit` to stop this server's own at once.
 */
export async function cancelRuns(tx: Transaction, workspaceId: string, which: SQL | undefined) {
  const parked = eq(runs.status, "waiting_approval");
  const marked = await tx
    .update(runs)
    .set({
      stopReason: "cancelled",
      status: sql`case when ${parked} then 'queued' else ${runs.status} end`,
      leaseUntil: sql`coalesce(${runs.leaseUntil}, now())`,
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
