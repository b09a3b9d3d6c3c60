export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether lists and objects nest more than `depth` levels. It never descends further than that itself. */
export function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth === 0) return true;
  if (Array.isArray(value)) return value.some((item) => nestsDeeperThan(item, depth - 1));
  for (const key in value) if (nestsDeeperThan((value as JsonObject)[key], depth - 1)) return true;
  return false;
}

/** Whether its lists and objects hold more than `count` values in all. */
export function holdsMoreThan(value: unknown, count: number): boolean {
  const found = [value];
  for (const holder of found) {
    if (typeof holder !== "object" || holder === null) continue;
    for (const inner of Object.values(holder)) if (found.push(inner) > count + 1) return true;
  }
  return false;
}

const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Turns the chosen numbers of valid JSON into text, so that parsing does not round them. */
export const quoteNumbers = (json: string, chosen: (number: string) => boolean) =>
  json.replace(JSON_TOKEN, (token) => (!token.startsWith('"') && chosen(token) ? `"${token}"` : token));

export const isPastExact = (number: string) => /^-?\d+$/.test(number) && !Number.isSafeInteger(Number(number));

/** As JSON.parse, but a whole number past 2^53 − 1 is text: a 64-bit ID that was rounded would name another record. */
export function parseKeepingIds(text: string, revive?: (key: string, value: Json) => Json): Json {
  const value = JSON.parse(text, revive) as Json;
  return /(?<![\d.])\d{16}/.test(text) ? (JSON.parse(quoteNumbers(text, isPastExact), revive) as Json) : value;
}
