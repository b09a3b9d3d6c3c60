import { and, eq, lt, sql } from "drizzle-orm";
import { systemDb } from "@/db/client";
import { journal, runs } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import { currentSeat } from "@/lib/access/seat";
import { log } from "@/lib/log";
import { planOf } from "@/lib/workflows/revisions";
import { BROKEN, drive, driven } from "./drive";
import { finishRun } from "./finish";
import { newLeaseEnd } from "./heartbeat";
import { LeaseLost } from "./lease";
import type { Run } from "./run";

const RUNS_PER_SWEEP = 50;

/** A run that keeps outliving its server may be what brings the server down. */
const MOST_RECOVERIES = 10;

/** Replays a run from its start. The journal answers for every effect that it has already made. */
async function resume(run: Run) {
  driven.get(run.id)?.controller.abort(new LeaseLost());
  if (run.recoveries > MOST_RECOVERIES)
    return finishRun({ ...run, status: "failed", failure: BROKEN }, { journaled: true });
  const { seat, entries, plan } = await inWorkspace(run.workspaceId, async (tx) => ({
    seat: await currentSeat(tx, run),
    entries: await tx
      .select()
      .from(journal)
      .where(and(eq(journal.workspaceId, run.workspaceId), eq(journal.runId, run.id))),
    plan: await planOf(run, tx),
  }));
  drive(run, plan, seat, new Map(entries.map(({ position, entry }) => [position, entry])));
}

/** Takes over the runs whose lease has run out, in every workspace. */
export async function resumeAbandonedRuns() {
  const db = systemDb();
  const abandoned = db
    .select({ workspaceId: runs.workspaceId, id: runs.id })
    .from(runs)
    .where(lt(runs.leaseUntil, sql`now()`))
    .orderBy(runs.leaseUntil)
    .limit(RUNS_PER_SWEEP)
    .for("no key update", { skipLocked: true });
  const claimed = await db
    .update(runs)
    .set({
      status: "running",
      leaseId: sql`gen_random_uuid()`,
      leaseUntil: newLeaseEnd,
      recoveries: sql`${runs.recoveries} + 1`,
    })
    .where(sql`(${runs.workspaceId}, ${runs.id}) in ${abandoned}`)
    .returning();
  for (const run of claimed)
    await resume(run).catch((error: unknown) => log.error({ err: error, run: run.id }, "A run could not be resumed."));
}
