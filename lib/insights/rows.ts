import { type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";

/** The rows of a query that is written in SQL. Cast counts to `int` or `float8`: a `bigint` arrives as text. */
export const rowsOf = async <Row>(tx: Transaction, query: SQL) => [...(await tx.execute(query))] as Row[];

/** A time as `toISOString` writes it. Infinity becomes null. */
export const iso = (time: SQL) => sql`to_char(${time} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

export const keys = (ids: string[]) => sql`${`{${ids.join()}}`}::bigint[]`;

/** A part of a ranking. */
export interface Slice {
  limit: number;
  offset?: number;
}

/** `count` is of the whole ranking. */
export interface Ranking<Item> {
  count: number;
  items: Item[];
}

/** The count rides on the rows, so a slice that has none takes it from the first. */
export async function withCount<Item>(slice: Slice, read: (slice: Slice) => Promise<Ranking<Item>>) {
  const ranking = slice.limit > 0 && (await read(slice));
  return ranking && (ranking.items.length > 0 || !slice.offset)
    ? ranking
    : { ...(await read({ limit: 1 })), items: [] };
}

/** Selected by a ranking's query, for `rankingOf`. */
export const rankedCount = sql`(count(*) over ())::int as "rankedCount"`;

export type Counted<Row> = Row & { rankedCount: number };

export const asRanking = <Row>(rows: Counted<Row>[]): Ranking<Row> => ({
  count: rows[0]?.rankedCount ?? 0,
  items: rows.map(({ rankedCount: _count, ...row }) => row as Row),
});

/** With `select`, that is worked out from the query's columns, for the slice alone. */
export const rankingOf = <Row>(tx: Transaction, query: SQL, slice: Slice, select?: SQL) =>
  withCount(slice, async ({ limit, offset = 0 }) => {
    const part = sql`${query} limit ${limit} offset ${offset}`;
    const whole = select ? sql`select ${select}, "rankedCount" from (${part}) as ranked` : part;
    return asRanking(await rowsOf<Counted<Row>>(tx, whole));
  });
