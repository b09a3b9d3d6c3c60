import { EventEmitter } from "node:events";
import { availableParallelism } from "node:os";
import { RoundRobin } from "@/lib/round-robin";
import type { Batch, BatchOutcomes, Job, Outcome } from "./protocol";
import { createThreads } from "./threads";

const THREADS = Math.ceil(availableParallelism() / 4);
const BATCH_JOBS = 32;

/** QuickJS cannot interrupt its native loops. A job seen at two checks in a row loses its thread instead. */
const STALL_CHECK_MS = 100;

export interface Ticket {
  job: Job;
  /** Asked just before the job's turn. If so, it is answered with null and not run. */
  shouldSkip(): boolean;
  resolve(outcome: Outcome | null): void;
  reject(error: unknown): void;
  onOutran(): void;
}

/**
 * Gives each job one short slice of time. Workspaces take turns, and what one of them has waiting goes to a thread
 * in one message, since the trip costs more than most jobs do.
 */
export class QuickLane {
  private readonly threads = createThreads({ maxThreads: THREADS, idleTimeout: 300_000 });
  private readonly waiting = new RoundRobin<Ticket>();
  private readonly idle: Int32Array[] = Array.from({ length: THREADS }, () => new Int32Array(new SharedArrayBuffer(4)));

  add(workspaceId: string, ticket: Ticket) {
    this.waiting.add(workspaceId, ticket);
    const progress = this.idle.pop();
    if (progress) void this.drain(progress);
  }

  close() {
    for (const [, tickets] of this.waiting.turns(Infinity))
      for (const ticket of tickets) ticket.reject(new Error("The sandbox was closed."));
    return this.threads.destroy();
  }

  private async drain(progress: Int32Array) {
    for (const [workspaceId, taken] of this.waiting.turns(BATCH_JOBS)) {
      const tickets: Ticket[] = [];
      for (const ticket of taken) {
        if (ticket.shouldSkip()) ticket.resolve(null);
        else tickets.push(ticket);
      }
      if (tickets.length > 0) this.waiting.sendBack(workspaceId, await this.send(tickets, progress));
    }
    this.idle.push(progress);
  }

  /** Returns the tickets that still need a turn. */
  private async send(tickets: Ticket[], progress: Int32Array): Promise<Ticket[]> {
    // Piscina takes an emitter as a signal, which is far cheaper to make than an AbortController.
    const stall = new EventEmitter();
    let stalled = false;
    let seen = Atomics.store(progress, 0, -1);
    const watch = setInterval(() => {
      const running = Atomics.load(progress, 0);
      stalled ||= running >= 0 && running === seen;
      if (stalled) stall.emit("abort");
      seen = running;
    }, STALL_CHECK_MS);
    try {
      const batch: Batch = { jobs: tickets.map(({ job }) => job), progress };
      const outcomes = (await this.threads.run(batch, { signal: stall })) as BatchOutcomes;
      outcomes.forEach((outcome, index) => answer(tickets[index], outcome));
      return tickets.slice(outcomes.length);
    } catch (error) {
      if (stalled) {
        answer(tickets[seen], null);
        return tickets.toSpliced(seen, 1);
      }
      for (const ticket of tickets) ticket.reject(error);
      return [];
    } finally {
      clearInterval(watch);
    }
  }
}

function answer(ticket: Ticket | undefined, outcome: Outcome | null) {
  if (!outcome) ticket?.onOutran();
  ticket?.resolve(outcome);
}
