import { availableParallelism } from "node:os";
import { MessageChannel } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import type { Job, OnLine, Outcome } from "./protocol";
import { createThreads } from "./threads";

const THREADS_PER_WORKSPACE = Math.max(2, Math.floor(availableParallelism() / 2));

/** Gives each long job a thread of its own, at low priority. No workspace can hold more than a quarter of them. */
export class SlowLane {
  private readonly threads = createThreads({
    maxThreads: 4 * THREADS_PER_WORKSPACE,
    idleTimeout: 30_000,
    niceIncrement: 5,
  });
  private readonly shares = new Map<string, { limit: LimitFunction; jobs: number }>();
  private closed = false;

  async run(workspaceId: string, job: Job, signal: AbortSignal, onLine: OnLine): Promise<Outcome> {
    const share = this.shares.get(workspaceId) ?? { limit: pLimit(THREADS_PER_WORKSPACE), jobs: 0 };
    this.shares.set(workspaceId, share);
    share.jobs++;
    const { port1: lines, port2: printer } = new MessageChannel();
    lines.on("message", onLine);
    try {
      return await share.limit(() => {
        if (this.closed) throw new Error("The sandbox was closed.");
        return this.threads.run(
          { job, printer },
          { name: "runToEnd", signal, transferList: [printer] },
        ) as Promise<Outcome>;
      });
    } finally {
      lines.off("message", onLine).close();
      if (--share.jobs === 0) this.shares.delete(workspaceId);
    }
  }

  close() {
    this.closed = true;
    return this.threads.destroy();
  }
}
