import { and, inArray, sql } from "drizzle-orm";
import { systemDb } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { driven } from "./drive";
import { LEASE_SECONDS, Stopped } from "./lease";

export const newLeaseEnd = sql`now() + make_interval(secs => ${LEASE_SECONDS})`;

/** Keeps this process's leases, and learns of the runs that someone has cancelled through another server. */
export async function renewLeases() {
  // Most runs end long before their first lease does.
  const held = [...driven.values()].filter(({ run }) => Date.now() - run.createdAt.getTime() > 500);
  if (held.length === 0) return;
  const each = (key: "workspaceId" | "id" | "leaseId") =>
    inArray(
      runs[key],
      held.map(({ run }) => run[key] as string),
    );
  // A run that is in the middle of a checkpoint is passed over until the next beat.
  const free = systemDb()
    .select({ id: runs.id })
    .from(runs)
    .where(and(each("workspaceId"), each("id"), each("leaseId")))
    .for("no key update", { skipLocked: true });
  const renewed = await systemDb()
    .update(runs)
    .set({ leaseUntil: newLeaseEnd })
    .where(and(each("workspaceId"), inArray(runs.id, free)))
    .returning({ id: runs.id, stopReason: runs.stopReason });
  for (const { id, stopReason } of renewed) if (stopReason) driven.get(id)?.controller.abort(new Stopped(stopReason));
}
