import { LRUCache } from "lru-cache";
import { LIMITS } from "@/lib/limits";
import { type Job, type OnLine, type Outcome, SLICE_MS } from "./protocol";
import { QuickLane } from "./quick-lane";
import { SlowLane } from "./slow-lane";

let lanes: { quick: QuickLane; slow: SlowLane } | undefined;

/** Code that has lately outrun its slice, by workspace. It goes straight to the slow lane until it is quick again. */
const slowCode = new LRUCache<string, true>({
  max: 1000,
  maxSize: 4 * LIMITS.definitionBytes,
  sizeCalculation: (_, key) => key.length,
});

/**
 * Every job starts in the quick lane. One that outruns its slice starts over in the slow lane, which is safe because
 * code has no effects. So endless code never holds a thread that quick code is waiting for. Only a job in the slow
 * lane lasts long enough for `onLine`.
 */
export function runInSandbox(workspaceId: string, job: Job, signal: AbortSignal, onLine: OnLine): Promise<Outcome> {
  signal.throwIfAborted();
  const { quick, slow } = (lanes ??= { quick: new QuickLane(), slow: new SlowLane() });
  const key = `${workspaceId}:${job.code}`;

  async function run() {
    const quickOutcome = await new Promise<Outcome | null>((resolve, reject) => {
      const shouldSkip = () => signal.aborted || (slowCode.size > 0 && slowCode.has(key));
      quick.add(workspaceId, { job, shouldSkip, resolve, reject, onOutran: () => slowCode.set(key, true) });
    });
    if (quickOutcome) return quickOutcome;
    const outcome = await slow.run(workspaceId, job, signal, onLine);
    if (outcome.ms < SLICE_MS) slowCode.delete(key);
    return outcome;
  }

  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    void run()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Stops every thread and fails the jobs under way. A later job starts the sandbox again. */
export async function closeSandbox() {
  const closing = lanes;
  lanes = undefined;
  await Promise.all([closing?.quick.close(), closing?.slow.close()]);
}
