import type { Json } from "@/lib/json";
import { readingsOf } from "./escapes";
import { type Form, formsOf } from "./forms";

export type Mask = (text: string) => string;

export type NamedSecret = { name: string; value: string };

/** The shared last character, and any padding. */
const BASE64_END = /[\w+/-]?={0,2}/y;

/** The start and the end of each place where the form stands, ascending. */
function placesOf({ text: wanted, base64 }: Form, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(wanted), end = 0; at !== -1; at = text.indexOf(wanted, at + wanted.length)) {
    const start = Math.max(end, base64?.sharesFirst ? at - 1 : at);
    end = BASE64_END.lastIndex = at + wanted.length;
    if (base64?.sharesLast) end += BASE64_END.exec(text)?.[0].length ?? 0;
    offsets.push(start, end);
  }
  return offsets;
}

/** Replaces each value, in any form that a service is likely to echo it in, with `[secret:NAME]`. */
export function maskFor(secrets: NamedSecret[]): Mask {
  const forms = secrets.flatMap(({ name, value }) => formsOf(value).map((form) => ({ ...form, name })));
  const shortest = forms.reduce((least, { text }) => Math.min(least, text.length), Infinity);
  return (original) => {
    if (original.length < shortest) return original;
    const found: { start: number; end: number; name: string }[] = [];
    for (const { text, inOriginal } of readingsOf(original)) {
      for (const form of forms) {
        if (!text.includes(form.text)) continue;
        const offsets = inOriginal(placesOf(form, text));
        for (let at = 0; at < offsets.length; at += 2)
          found.push({ start: offsets[at] ?? 0, end: offsets[at + 1] ?? 0, name: form.name });
      }
    }
    let [masked, done] = ["", 0];
    for (const { start, end, name } of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (start >= done) masked += `${original.slice(done, start)}[secret:${name}]`;
      done = Math.max(done, end);
    }
    return masked + original.slice(done);
  };
}

export function maskJson(value: Json, mask: Mask): Json {
  if (typeof value === "string") return mask(value);
  if (typeof value === "number") return mask(String(value)) === String(value) ? value : mask(String(value));
  if (Array.isArray(value)) return value.map((item) => maskJson(item, mask));
  if (value === null || typeof value === "boolean") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [mask(key), maskJson(item, mask)]));
}
