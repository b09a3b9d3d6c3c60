// Data Stores, as both steps and admins reach them. What is wrong is thrown as a Refusal.
import { and, eq, gt, gte, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { dataStores, storeRows } from "@/db/schema/stores";
import { Refusal } from "@/lib/errors";
import type { Json } from "@/lib/json";
import { formatBytes, LIMITS } from "@/lib/limits";

export interface Store {
  workspaceId: string;
  name: string;
}

export const storeTarget = (name: string) => ({ type: "data_store", id: name, name });

export const isStore = ({ workspaceId, name }: Store) =>
  and(eq(dataStores.workspaceId, workspaceId), eq(dataStores.name, name));

const inStore = ({ workspaceId, name }: Store) =>
  and(eq(storeRows.workspaceId, workspaceId), eq(storeRows.store, name));

const isRow = (store: Store, key: string) => and(inStore(store), eq(storeRows.key, key));

/** With `hold`, the store cannot be deleted until the transaction ends. */
export async function findStore(
  tx: Transaction,
  workspaceId: string,
  name: string,
  { hold = false } = {},
): Promise<Store> {
  const query = tx.select({ name: dataStores.name }).from(dataStores).where(isStore({ workspaceId, name }));
  if ((await (hold ? query.for("key share") : query)).length > 0) return { workspaceId, name };
  throw new Refusal(
    "NOT_FOUND",
    `This workspace has no Data Store named “${name}”.`,
    "list_data_stores gives their names. An admin can add one in Team settings → Data Stores.",
  );
}

export function encodeValue(value: Json): string {
  const json = JSON.stringify(value);
  const bytes = Buffer.byteLength(json);
  if (bytes <= LIMITS.storeValueBytes) return json;
  const message = `The value is ${formatBytes(bytes)}, past a row's limit of ${formatBytes(LIMITS.storeValueBytes)}.`;
  throw new Refusal("LIMIT_EXCEEDED", message, "Split it over several keys.");
}

export async function getRow(tx: Transaction, store: Store, key: string) {
  const [row] = await tx.select({ json: storeRows.json }).from(storeRows).where(isRow(store, key));
  return { found: row !== undefined, value: row ? (JSON.parse(row.json) as Json) : null };
}

/** Says whether the key is new. */
export async function putRow(tx: Transaction, { workspaceId, name }: Store, key: string, value: Json) {
  const [row] = await tx
    .insert(storeRows)
    .values({ workspaceId, store: name, key, json: encodeValue(value) })
    .onConflictDoUpdate({
      target: [storeRows.workspaceId, storeRows.store, storeRows.key],
      set: { json: sql`excluded.json`, updatedAt: sql`now()` },
    })
    .returning({ created: sql<boolean>`xmax = 0` });
  return row?.created === true;
}

/** Says whether there was such a row. */
export const deleteRow = async (tx: Transaction, store: Store, key: string) =>
  (await tx.delete(storeRows).where(isRow(store, key)).returning({ key: storeRows.key })).length > 0;

export interface Range {
  prefix?: string;
  after?: string;
  limit: number;
}

/** Rows in the order of their keys, until `limit` or the bytes that one read may take. `more`: rows were left. */
export async function readRows(tx: Transaction, store: Store, { prefix, after, limit }: Range) {
  const { key, json, updatedAt } = storeRows;
  // A long value's length is known without reading it, so the rows past the bound cost next to nothing.
  const bytes = sql<number>`octet_length(${key}) + octet_length(${json})`;
  const sized = tx
    .select({
      key,
      json,
      updatedAt,
      upTo: sql`sum(${bytes}) over (order by ${key} rows unbounded preceding)`.as("up_to"),
    })
    .from(storeRows)
    .where(
      and(
        inStore(store),
        prefix ? and(gte(key, prefix), sql`starts_with(${key}, ${prefix})`) : undefined,
        after ? gt(key, after) : undefined,
      ),
    )
    .orderBy(key)
    .limit(limit + 1)
    .as("sized");
  const found = await tx
    .select({
      key: sized.key,
      json: sql<string | null>`case when ${sized.upTo} <= ${LIMITS.storeReadBytes} then ${sized.json} end`,
      updatedAt: sized.updatedAt,
    })
    .from(sized)
    .orderBy(sized.key);
  const rows = found
    .slice(0, limit)
    .flatMap(({ json: text, ...row }) => (text === null ? [] : { ...row, value: JSON.parse(text) as Json }));
  return { rows, more: found.length > rows.length };
}
