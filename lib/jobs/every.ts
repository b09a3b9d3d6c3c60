import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/log";

/** Repeats `job` with a pause between turns. The function that it returns stops it, once the turn in hand has ended. */
export function every(ms: number, job: (stopping: AbortSignal) => Promise<unknown>) {
  const stopping = new AbortController();
  const loop = (async () => {
    while (await sleep(ms, true, { signal: stopping.signal }).catch(() => false)) {
      await job(stopping.signal).catch((error: unknown) =>
        log.error({ err: error, job: job.name }, "A background job failed."),
      );
    }
  })();
  return () => {
    stopping.abort();
    return loop;
  };
}
