import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, lte, notExists, sql } from "drizzle-orm";
import { systemDb } from "@/db/client";
import { caseBatches } from "@/db/schema/cases";
import { runs } from "@/db/schema/runs";
import { statement } from "@/db/statements";
import { inWorkspace } from "@/db/workspace";
import { Refusal } from "@/lib/errors";
import { log } from "@/lib/log";
import { admit } from "@/lib/runs/admit";
import { drive } from "@/lib/runs/drive";
import { newLeaseEnd } from "@/lib/runs/heartbeat";
import { LEASE_SECONDS, LeaseLost } from "@/lib/runs/lease";
import { hasEnded } from "@/lib/runs/status";
import { type Batch, isBatch, unfinishedCaseRun } from "./batch";
import { nextCases } from "./next-cases";

const MOST_AT_ONCE = 20;
/** How long the starter's permissions are taken on trust. Each real effect reads them again in any case. */
const TRUSTED_MS = 500;
const SLOT_WAIT_MS = 200;
const BATCHES_PER_SWEEP = 20;

const { placeholder } = sql;
const advance = statement<Pick<Batch, "id" | "leaseId" | "position">>(
  sql`select advance_batch(${placeholder("id")}, ${placeholder("leaseId")}, ${placeholder("position")}, ${LEASE_SECONDS})`,
);

/** The batches whose cases this process is starting, by ID. */
export const heldBatches = new Map<string, BatchDriver>();

/**
 * Starts a batch's cases in order. The lease needs no heartbeat: a batch is not taken over while one of its runs is
 * unfinished, and every admission proves the lease and renews it.
 */
class BatchDriver {
  readonly progress;
  /** No more will be started here. */
  readonly released: Promise<void>;
  /** And those that were started have ended or parked. */
  readonly settled: Promise<unknown>;
  /** Set where a run parks, or the server is closing. The sweep takes the batch up again. */
  handOver = false;
  private readonly inFlight = new Set<Promise<void>>();

  constructor(private readonly batch: Batch) {
    this.progress = { ended: batch.position, total: batch.items.length };
    this.released = this.work().catch((error: unknown) => {
      if (!(error instanceof LeaseLost))
        log.error({ err: error, batch: batch.id }, "A batch of cases was interrupted.");
    });
    this.settled = this.released.then(() => Promise.all(this.inFlight));
  }

  private async work() {
    const { workspaceId, leaseId } = this.batch;
    let stopped = null;
    try {
      await this.startCases();
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === "MCP_ENFORCEMENT_UNAVAILABLE") throw error;
      stopped = error.message;
    }
    const isOver = stopped !== null || this.batch.position === this.batch.items.length;
    await inWorkspace(workspaceId, (tx) =>
      tx
        .update(caseBatches)
        .set({ stopped, leaseId: null, leaseUntil: isOver ? null : sql`now()` })
        .where(and(isBatch(this.batch), eq(caseBatches.leaseId, leaseId as string))),
    );
  }

  private async startCases() {
    const { batch, inFlight } = this;
    let next: Awaited<ReturnType<typeof nextCases>> | undefined;
    let [width, burst] = [1, MOST_AT_ONCE];
    for (let item; (item = batch.items[batch.position]);) {
      if (item.writeMode === "execute") width = 1;
      while (inFlight.size >= width) await Promise.race(inFlight);
      if (this.handOver) return;
      if (!next || batch.position >= next.until || Date.now() - next.readAt > TRUSTED_MS)
        next = await nextCases(batch, batch.position, item);
      const { caller, plan } = next;
      // Half of the slots stay free for the workspace's other tests.
      if (item.writeMode === "preview")
        width = Math.min(MOST_AT_ONCE, Math.ceil(caller.workspace.maxConcurrentRuns / 2));
      const position = Math.min(next.until, batch.position + Math.max(1, Math.min(burst, width - inFlight.size)));
      const admitted = batch.items.slice(batch.position, position).flatMap(next.admissionOf);
      try {
        await admit(caller, admitted, { first: [advance({ ...batch, position })] });
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== "MCP_CONCURRENCY_LIMIT") throw error;
        if (admitted.length <= 1) await sleep(SLOT_WAIT_MS);
        burst = 1;
        continue;
      }
      batch.position = position;
      burst *= 2;
      for (const { run } of admitted) this.follow(drive(run, plan, caller).done.then(({ status }) => hasEnded(status)));
    }
  }

  private follow(run: Promise<boolean>) {
    const followed: Promise<void> = run
      .catch(() => false)
      .then((ended) => {
        this.inFlight.delete(followed);
        if (ended) this.progress.ended++;
        else this.handOver = true;
      });
    this.inFlight.add(followed);
  }
}

/** For a batch whose lease this process has just taken. */
export function driveBatch(batch: Batch) {
  const driver = new BatchDriver({ ...batch });
  heldBatches.set(batch.id, driver);
  void driver.settled.then(() => heldBatches.get(batch.id) === driver && heldBatches.delete(batch.id));
}

/** Takes up the batches that nobody holds and whose runs have all ended: after a review, or after a crash. */
export async function resumeDueBatches() {
  const db = systemDb();
  const ownRun = and(
    eq(runs.workspaceId, caseBatches.workspaceId),
    eq(runs.batchId, caseBatches.id),
    unfinishedCaseRun,
  );
  const due = db
    .select({ workspaceId: caseBatches.workspaceId, id: caseBatches.id })
    .from(caseBatches)
    .where(and(lte(caseBatches.leaseUntil, sql`now()`), notExists(db.select({ id: runs.id }).from(runs).where(ownRun))))
    .limit(BATCHES_PER_SWEEP)
    .for("no key update", { skipLocked: true });
  const claimed = await db
    .update(caseBatches)
    .set({ leaseId: sql`gen_random_uuid()`, leaseUntil: newLeaseEnd })
    .where(sql`(${caseBatches.workspaceId}, ${caseBatches.id}) in ${due}`)
    .returning();
  claimed.forEach(driveBatch);
}

/** For a server that is closing: it starts no further case, and another may go on from there. */
export function releaseBatches() {
  for (const driver of heldBatches.values()) driver.handOver = true;
}
