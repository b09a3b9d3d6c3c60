import type { SQL } from "drizzle-orm";
import { systemDb } from "@/db/client";

export interface Batched {
  /** Works on one batch, small enough that it does not hold up the embedded database's one connection for long. */
  statement: SQL;
  /** If it writes this many rows, more may be due. */
  full: number;
}

/** Goes on until nothing is due, so that it keeps up with any load. The statements take turns. */
export async function inBatches(work: Batched[], stopping?: AbortSignal) {
  const waiting = [...work];
  for (let next; !stopping?.aborted && (next = waiting.shift());) {
    const { count } = await systemDb().execute(next.statement);
    if (count >= next.full) waiting.push(next);
  }
}
