import { z } from "zod";
import type { Caller } from "@/lib/access/seat";

/** How many bytes of JSON a result may take. AI clients drop a larger answer whole. */
export const responseBudget = ({ door, connection }: Caller) =>
  door === "mcp" && connection ? connection.responseBytes : Infinity;

export const bytesOf = (value: unknown) => (value === undefined ? 0 : Buffer.byteLength(JSON.stringify(value)));

/** The longest start of `text` that takes at most `bytes` as JSON. It never splits a surrogate pair. */
export function startOf(text: string, bytes: number) {
  let start = text.slice(0, Math.max(0, bytes));
  for (let size; start && (size = bytesOf(start)) > bytes;) start = start.slice(0, (start.length * bytes) / size);
  return start.length < text.length ? start.replace(/[\ud800-\udbff]$/, "") : start;
}

export function clip(text: string, bytes: number) {
  const start = startOf(text, bytes);
  return start.length < text.length ? `${start}…` : text;
}

/** The leading items that take at most `bytes` as JSON. */
export function leading<Item>(items: Item[], bytes: number) {
  if (bytes === Infinity) return items;
  let room = bytes;
  const overflow = items.findIndex((item) => (room -= bytesOf(item) + 1) < 0);
  return overflow < 0 ? items : items.slice(0, overflow);
}

export const pieceSchema = z
  .object({
    text: z.string(),
    totalLength: z.number(),
    nextOffset: z.number().nullable().describe("Pass as offset for the next piece. Null on the last."),
  })
  .describe("A piece of a value's JSON text. Join the pieces in order, then parse them.");

/** For a value of any size: as much of its JSON text from `offset` on as fits in `bytes`. */
export function pieceOf(value: unknown, offset: number, bytes: number): z.infer<typeof pieceSchema> {
  const whole = JSON.stringify(value ?? null);
  const text = startOf(whole.slice(offset), bytes - 100);
  const end = offset + text.length;
  return { text, totalLength: whole.length, nextOffset: end < whole.length ? end : null };
}
