import { and, eq, lte, notInArray, sql } from "drizzle-orm";
import { sqlStateOf, systemDb, type Transaction } from "@/db/client";
import { journal, runs } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import type { Seat } from "@/lib/access/seat";
import { LIMITS } from "@/lib/limits";
import { log } from "@/lib/log";
import { planOf } from "@/lib/workflows/revisions";
import { NO_SLOT } from "./admit";
import { BROKEN, drive, driven } from "./drive";
import { finishRun } from "./finish";
import { newLeaseEnd } from "./heartbeat";
import { LeaseLost } from "./lease";
import { isRun, type Run } from "./run";
import { starterOf } from "./starter";

const RUNS_PER_SWEEP = 50;

/** A run that keeps outliving its server may be what brings the server down. */
const MOST_RECOVERIES = 10;

/** Hands a parked run to the next sweep. Call `resumeSoon` after the commit. */
export const queueRun = (tx: Transaction, run: Pick<Run, "workspaceId" | "id">) =>
  tx
    .update(runs)
    .set({ status: "queued", leaseUntil: sql`now()` })
    .where(isRun(run));

/** A run that was parked held no slot and spent no time, so it takes a slot and a new deadline. */
async function unqueue(tx: Transaction, run: Run, seat: Seat | undefined): Promise<Run> {
  const running = { status: "running" as const, deadline: new Date(Date.now() + LIMITS.runSeconds * 1000) };
  await tx
    .update(runs)
    .set(running)
    .where(and(isRun(run), eq(runs.status, "queued")));
  if (seat?.connection && !run.stopReason)
    await tx.execute(sql`select claim_run_slot(${seat.workspace.maxConcurrentRuns})`);
  return { ...run, ...running };
}

/** Replays a run from its start. The journal answers for every effect that it has already made. */
async function resume(claimed: Run) {
  driven.get(claimed.id)?.controller.abort(new LeaseLost());
  if (claimed.recoveries > MOST_RECOVERIES) {
    await finishRun({ ...claimed, status: "failed", failure: BROKEN }, { journaled: true });
    return;
  }
  // A trigger's run that was cancelled before its turn has nothing to replay.
  if (claimed.stopReason && claimed.status === "queued" && !claimed.trace) {
    await finishRun({ ...claimed, status: claimed.stopReason }, { journaled: false });
    return;
  }
  const { workspaceId, id } = claimed;
  const { run, seat, entries, plan } = await inWorkspace(workspaceId, async (tx) => {
    const seat = await starterOf(tx, claimed);
    return {
      seat,
      run: claimed.status === "queued" ? await unqueue(tx, claimed, seat) : claimed,
      entries: await tx
        .select()
        .from(journal)
        .where(and(eq(journal.workspaceId, workspaceId), eq(journal.runId, id))),
      plan: await planOf(claimed, tx),
    };
  });
  drive(run, plan, seat, new Map(entries.map(({ position, entry }) => [position, entry])));
}

/** Takes up the runs that have been due longest, outside some workspaces. */
async function sweep(except: string[]) {
  const db = systemDb();
  const due = db
    .select({ workspaceId: runs.workspaceId, id: runs.id })
    .from(runs)
    .where(and(lte(runs.leaseUntil, sql`now()`), notInArray(runs.workspaceId, except)))
    .orderBy(runs.leaseUntil)
    .limit(RUNS_PER_SWEEP)
    .for("no key update", { skipLocked: true });
  const claimed = await db
    .update(runs)
    .set({
      leaseId: sql`gen_random_uuid()`,
      leaseUntil: newLeaseEnd,
      recoveries: sql`${runs.recoveries} + (${runs.status} = 'running')::int`,
    })
    .where(sql`(${runs.workspaceId}, ${runs.id}) in ${due}`)
    .returning();
  let taken = 0;
  for (const run of claimed) {
    try {
      await resume(run);
      taken++;
    } catch (error) {
      // With no slot free it goes to the back of the queue.
      if (sqlStateOf(error) === NO_SLOT) await inWorkspace(run.workspaceId, (tx) => queueRun(tx, run));
      else log.error({ err: error, run: run.id }, "A run could not be resumed.");
    }
  }
  return { taken, full: claimed.length === RUNS_PER_SWEEP, served: claimed.map((run) => run.workspaceId) };
}

/** One sweep, then more for the workspaces whose runs stand behind those, so that none waits out another's backlog. */
async function sweepFairly(except: string[] = []): Promise<number> {
  const { taken, full, served } = await sweep(except);
  if (full) await sweepFairly([...except, ...new Set(served)]);
  return taken;
}

/** Takes up queued runs, and those whose lease has run out, in every workspace. A backlog goes on while there is room. */
export async function resumeDueRuns() {
  const until = Date.now() + 2000;
  while ((await sweepFairly()) === RUNS_PER_SWEEP && driven.size < RUNS_PER_SWEEP && Date.now() < until);
}

/** Saves the wait for the worker's next sweep, which does the same if this fails. */
export function resumeSoon() {
  resumeDueRuns().catch((error: unknown) => log.error({ err: error }, "Queued runs could not be taken up."));
}
