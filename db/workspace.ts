import { sql } from "drizzle-orm";
import type { PendingQuery, Row } from "postgres";
import { systemDb, type Transaction } from "./client";

/**
 * Takes the plain role, which row-level security binds, until the transaction ends. On a large table PostgreSQL would
 * also begin to compile plans, which takes longer than any query here.
 */
export const enterWorkspace = (tx: Transaction, workspaceId: string) =>
  tx.execute(sql`select enter_workspace(${workspaceId}, true), set_config('jit', 'off', true)`);

/** A transaction that can see and change one workspace only. */
export function inWorkspace<Result>(workspaceId: string, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return systemDb().transaction(async (tx) => {
    await enterWorkspace(tx, workspaceId);
    return work(tx);
  });
}

export type Statement = PendingQuery<Row[]>;

/**
 * The same in one round trip, for the hot path. Resolves to each statement's rows. With `durable: false` the commit
 * does not wait for the disk; any later durable commit carries it there.
 */
export async function batchInWorkspace(workspaceId: string, statements: Statement[], { durable = true } = {}) {
  const client = systemDb().$client;
  const results = await client.batch([client`select enter_workspace(${workspaceId}, ${durable})`, ...statements]);
  return results.slice(1) as Row[][];
}

/** Makes other transactions that name the same thing wait until this one ends. */
export const takeTurn = (tx: Transaction, name: string) =>
  tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
