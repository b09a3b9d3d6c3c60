// Carries a run's progress through the database, for a watcher on another server than the run.
import { and, eq, gt, inArray } from "drizzle-orm";
import { systemDb, type Transaction } from "@/db/client";
import { relayedProgress as relayed } from "@/db/schema/progress";
import { inWorkspace } from "@/db/workspace";
import { applyEvent, type LiveStep } from "@/lib/run-events";
import { type Driven, driven } from "../drive";
import type { Run } from "../run";
import { Changes } from "./changes";

export const RELAY_MS = 200;

type Held = Pick<Run, "workspaceId" | "id"> & { leaseId: string };

/** The watcher's side: a copy of the progress under one lease. */
export class Mirror {
  readonly steps: (LiveStep | undefined)[] = [];
  private batch: number | undefined;

  constructor(private readonly run: Held) {}

  async catchUp(tx: Transaction) {
    const { workspaceId, id: runId, leaseId } = this.run;
    if (this.batch === undefined)
      await tx.insert(relayed).values({ workspaceId, runId, leaseId, batch: 0, events: [] }).onConflictDoNothing();
    const batches = await tx
      .select()
      .from(relayed)
      .where(and(eq(relayed.leaseId, leaseId), gt(relayed.batch, (this.batch ??= 0))))
      .orderBy(relayed.batch);
    for (const { batch, events } of batches) {
      for (const event of events) applyEvent(this.steps, event);
      this.batch = batch;
    }
  }
}

const relays = new WeakMap<Driven, { changes: Changes; batch: number; unsent: ReturnType<Changes["in"]> }>();

async function findWatched() {
  // Most runs end before anyone could ask for them.
  const unasked = [...driven.values()].filter(
    (held) => !relays.has(held) && Date.now() - held.run.createdAt.getTime() > RELAY_MS,
  );
  if (unasked.length === 0) return;
  const leases = unasked.map(({ run }) => run.leaseId as string);
  const asked = await systemDb()
    .select({ leaseId: relayed.leaseId })
    .from(relayed)
    .where(inArray(relayed.leaseId, leases));
  const wanted = new Set<string | null>(asked.map(({ leaseId }) => leaseId));
  for (const held of unasked)
    if (wanted.has(held.run.leaseId)) relays.set(held, { changes: new Changes(), batch: 1, unsent: [] });
}

/** The run's side. It writes only for the runs that someone has asked for. */
export async function relayProgress() {
  await findWatched();
  for (const held of [...driven.values()]) {
    const relay = relays.get(held);
    if (!relay) continue;
    const events = (relay.unsent = relay.unsent.concat(relay.changes.in(held.progress)));
    if (events.length === 0) continue;
    const { workspaceId, id: runId, leaseId } = held.run;
    const row = { workspaceId, runId, leaseId: leaseId as string, batch: relay.batch++, events };
    await inWorkspace(workspaceId, (tx) => tx.insert(relayed).values(row));
    relay.unsent = [];
  }
}
