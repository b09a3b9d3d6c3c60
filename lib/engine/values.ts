import { isJsonObject, type Json } from "@/lib/json";

/** Undefined is what a reference that finds nothing gives. */
export type Value = Json | undefined;

export const isNothing = (value: Value) => value === undefined || value === null;

export function isEmpty(value: Value): boolean {
  if (isNothing(value)) return true;
  if (typeof value === "string" || Array.isArray(value)) return value.length === 0;
  return isJsonObject(value) && Object.keys(value).length === 0;
}

/** Reads own properties only, so that nothing inherited is ever reachable. */
export function member(value: Value, key: string | number): Value {
  if (typeof value !== "object") return typeof value === "string" && key === "length" ? value.length : undefined;
  return value !== null && Object.hasOwn(value, key) ? (value as Record<string, Json>)[key] : undefined;
}

/** By content, whatever the order of keys. No type is converted, but a missing value equals null. */
export function equals(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (isNothing(a) || isNothing(b)) return isNothing(a) && isNothing(b);
  if (typeof a !== "object" || typeof b !== "object") return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, i) => equals(item, b[i]));
  }
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && equals(a[key], b[key]));
}

/** Negative, zero or positive. Undefined unless both are numbers or both are text. */
export function compare(a: Value, b: Value): number | undefined {
  if (typeof a === "number" && typeof b === "number") return a - b;
  if (typeof a === "string" && typeof b === "string") return a < b ? -1 : a > b ? 1 : 0;
  return undefined;
}

const withSortedKeys = (_key: string, value: Json) =>
  isJsonObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** The same text for values that are equal, for use as the key of a Set or a Map. */
export const identityOf = (value: Value) =>
  isNothing(value) ? "null" : JSON.stringify(value, typeof value === "object" ? withSortedKeys : undefined);

/** It never splits a surrogate pair. */
export const shorten = (text: string, length = 60) =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** For messages: "the text "5"", "a list". */
export function describe(value: Value): string {
  if (value === undefined) return "a missing value";
  if (typeof value === "string") return `the text ${JSON.stringify(shorten(value, 40))}`;
  if (typeof value === "number") return `the number ${value}`;
  if (value === null || typeof value === "boolean") return String(value);
  return Array.isArray(value) ? "a list" : "an object";
}
