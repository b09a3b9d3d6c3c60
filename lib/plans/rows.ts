// What suites, plans, versions, executions and results share: each is numbered within its workspace.
import { and, type Column, eq, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { counters } from "@/db/schema/plans";
import { takeTurn } from "@/db/workspace";
import { type Caller, currentSeat, type Seat } from "@/lib/access/seat";
import { actorOf } from "@/lib/activity/entry";
import { Refusal } from "@/lib/errors";
import type { Starter } from "./settings";

export interface Key {
  workspaceId: string;
  id: number;
}

export const isRow = (table: { workspaceId: Column; id: Column }, { workspaceId, id }: Key) =>
  and(eq(table.workspaceId, workspaceId), eq(table.id, id));

export const keyFor = ({ workspace }: Seat, id: number): Key => ({ workspaceId: workspace.id, id });

/** One parameter, however many IDs. */
export const amongIds = (column: Column, ids: Iterable<number>) =>
  sql`${column} = any(string_to_array(${[...ids].join()}, ',')::int[])`;

/** Takes `count` numbers in a row, and gives the first. */
export async function takeIds(tx: Transaction, workspaceId: string, name: string, count = 1) {
  const [taken] = await tx
    .insert(counters)
    .values({ workspaceId, name, last: count })
    .onConflictDoUpdate({
      target: [counters.workspaceId, counters.name],
      set: { last: sql`${counters.last} + ${count}` },
    })
    .returning();
  return (taken?.last ?? count) - count + 1;
}

/** Whatever changes or starts a workspace's suites and plans takes this turn first, so each sees them whole. */
export const lockPlans = (tx: Transaction, workspaceId: string) => takeTurn(tx, `plans ${workspaceId}`);

export const editedBy = (caller: Caller) => ({ updatedBy: actorOf(caller), updatedAt: new Date() });

export const targetOf = (type: string, { id, name }: { id: number; name: string }) => ({ type, id: String(id), name });

export function requireBelow(count: number, limit: number, what: string, hint: string) {
  if (count >= limit) throw new Refusal("LIMIT_EXCEEDED", `The limit of ${limit} ${what} has been reached.`, hint);
}

/** The starter's seat as it stands now. Undefined once the person has left or the connection has ended. */
export async function callerNow(tx: Transaction, workspaceId: string, starter: Starter): Promise<Caller | undefined> {
  const seat = await currentSeat(tx, { workspaceId, ...starter });
  return seat && { ...seat, door: starter.door, address: starter.address, client: starter.actor.client };
}

const ROWS_PER_INSERT = 1000;

/** A statement takes only so many parameters. */
export async function inChunks<Row>(rows: Row[], insert: (chunk: Row[]) => PromiseLike<unknown>) {
  for (let from = 0; from < rows.length; from += ROWS_PER_INSERT)
    await insert(rows.slice(from, from + ROWS_PER_INSERT));
}
