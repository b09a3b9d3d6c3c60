import { type Column, eq, gt, gte, lt, sql, type SQLWrapper } from "drizzle-orm";
import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import * as fields from "@/lib/fields";
import { firstIdAt } from "@/lib/first-id";
import { bytesOf, responseBudget } from "./budget";

export const pageInput = {
  cursor: fields.id("The nextCursor of the page before.").optional(),
  limit: z.int().min(1).max(200).default(50),
};

export const pageOutput = <Item extends z.ZodType>(item: Item) =>
  z.object({
    items: z.array(item),
    nextCursor: z.string().nullable().describe("Pass as cursor for more. Null on the last page."),
  });

/** A filter that was not given matches everything. */
export const matching = (column: Column, value: string | undefined) =>
  value === undefined ? undefined : eq(column, value);

/** Whether text holds these words, in any case. No words match everything. */
export const holding = (text: SQLWrapper, words: string | undefined) =>
  words ? sql`strpos(lower(${text}), lower(${words})) > 0` : undefined;

/** Lists run newest first, by version 7 IDs. */
export const olderThan = (column: Column, cursor: string | undefined) => (cursor ? lt(column, cursor) : undefined);

export const periodInput = {
  from: fields.timestamp.optional().describe("Only from this time on."),
  to: fields.timestamp.optional().describe("Only before this time."),
};

export const inPeriod = (column: Column, { from, to }: { from?: string; to?: string }) => [
  from ? gte(column, firstIdAt(new Date(from))) : undefined,
  to ? lt(column, firstIdAt(new Date(to))) : undefined,
];

/** Takes up to `limit + 1` rows. The page ends early where the caller's response budget does, less `reserved` bytes. */
export function pageOf<Item>(
  caller: Caller,
  rows: Item[],
  limit: number,
  cursorOf: (item: Item) => string,
  reserved = 0,
) {
  let room = responseBudget(caller) - 200 - reserved;
  const overflows = (row: Item) => room < Infinity && (room -= bytesOf(row) + 1) < 0;
  const overflow = rows.findIndex((row, index) => index === limit || (overflows(row) && index > 0));
  const items = overflow < 0 ? rows : rows.slice(0, overflow);
  const last = items.at(-1);
  return { items, nextCursor: overflow < 0 || last === undefined ? null : cursorOf(last) };
}

/** For lists that run in the order of their names or keys. */
export const namePageInput = {
  ...pageInput,
  cursor: z.string().max(1000).optional().describe("The nextCursor of the page before."),
};

/** For lists whose cursor is a number. */
export const numberPageInput = {
  ...pageInput,
  cursor: z
    .string()
    .regex(/^\d{1,9}$/, "Expected a nextCursor")
    .optional()
    .describe("The nextCursor of the page before."),
};

export const after = (column: Column, cursor: string | undefined) => (cursor ? gt(column, cursor) : undefined);
