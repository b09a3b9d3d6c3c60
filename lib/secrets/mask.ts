import type { Json } from "@/lib/json";

export type Mask = (text: string) => string;

const escapeForRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** The forms that a value takes when a service echoes it. */
function formsOf(value: string): string[] {
  const base64 = Buffer.from(value).toString("base64");
  return [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1), base64];
}

/** Replaces each value with `[secret:NAME]`. */
export function maskFor(secrets: { name: string; value: string }[]): Mask {
  const names = new Map(
    secrets.flatMap(({ name, value }) => (value ? formsOf(value).map((form) => [form, name] as const) : [])),
  );
  if (names.size === 0) return (text) => text;
  const pattern = new RegExp(
    [...names.keys()]
      .sort((a, b) => b.length - a.length)
      .map(escapeForRegExp)
      .join("|"),
    "g",
  );
  return (text) => text.replace(pattern, (form) => `[secret:${names.get(form)}]`);
}

export function maskJson(value: Json, mask: Mask): Json {
  if (typeof value === "string") return mask(value);
  if (typeof value === "number") return mask(String(value)) === String(value) ? value : mask(String(value));
  if (Array.isArray(value)) return value.map((item) => maskJson(item, mask));
  if (value === null || typeof value === "boolean") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [mask(key), maskJson(item, mask)]));
}
