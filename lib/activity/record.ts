import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { activity } from "@/db/schema/activity";
import { insertMany, insertStatement } from "@/db/statements";
import type { Caller } from "@/lib/access/seat";
import { actorOf, type Entry, type Reason } from "./entry";

type Recorded = Entry & { error?: Reason; count?: number };

const rowOf = (caller: Caller, entry: Recorded): typeof activity.$inferInsert => ({
  workspaceId: caller.workspace.id,
  id: uuid(),
  action: entry.action,
  outcome: entry.error ? "refused" : "ok",
  count: entry.count ?? 1,
  userId: caller.user.id,
  connectionId: caller.connection?.id ?? null,
  actor: actorOf(caller),
  door: caller.door,
  address: caller.address,
  tool: entry.tool,
  summary: entry.summary,
  target: entry.target ?? null,
  before: entry.before ?? null,
  after: entry.after ?? null,
  error: entry.error ?? null,
});

/** Takes the change's own transaction, so that the two commit together. */
export const record = (tx: Transaction, caller: Caller, entry: Recorded) =>
  tx.insert(activity).values(rowOf(caller, entry));

/** The same, for thousands. */
export const recordMany = (tx: Transaction, caller: Caller, entries: Recorded[]) =>
  tx.execute(
    insertMany(
      activity,
      entries.map((entry) => rowOf(caller, entry)),
    ),
  );

const insertEntry = insertStatement(activity);

/** The same, as a part of a batch. */
export const recordStatement = (caller: Caller, entry: Recorded) => insertEntry(rowOf(caller, entry));
