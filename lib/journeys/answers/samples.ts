// Answers that a field accepts, for examples and for the explorer. Each is checked as a respondent's would be.
import RandExp from "randexp";
import { addDays } from "@/lib/add-days";
import { compilePattern } from "@/lib/engine/pattern";
import { Mistake } from "@/lib/engine/problem";
import type { Json } from "@/lib/json";
import { partsOf, type FieldDefinition } from "../model/field";
import { seededRandom } from "../random";
import { readerOf } from "./read";
import { Invalid, type Setting } from "./rules";

const TRIES = 12;

function matching({ pattern, minLength = 0 }: FieldDefinition): string[] {
  if (pattern === undefined) return [];
  try {
    // It refuses a pattern whose matches would be vast.
    compilePattern(pattern);
    const [generator, random] = [new RandExp(pattern), seededRandom()];
    generator.randInt = (from, to) => from + random(to - from + 1);
    // Nested stars multiply, so only a pattern with few of them may repeat much.
    const stars = pattern.match(/[*+]|,\}/g)?.length ?? 0;
    generator.max = Math.min(minLength + 5, Math.floor(1000 ** (1 / Math.max(1, stars))), stars > 12 ? 0 : Infinity);
    return Array.from({ length: TRIES }, () => generator.gen());
  } catch {
    // RE2 has syntax that JavaScript lacks. Such a field needs an `example`.
    return [];
  }
}

/** Text of the field's type and of this length, where there is such a thing. */
export function textOfLength({ type }: FieldDefinition, length: number): string {
  const [start, end] =
    type === "email" ? ["", "@example.com"] : type === "url" ? ["https://example.com/", ""] : ["", ""];
  return (
    start +
    (type === "phone" ? "0" : "a").repeat(Math.max(0, Math.min(length, 100_000) - start.length - end.length)) +
    end
  );
}

const TEXTS = { text: "Sample", email: "sample@example.com", phone: "01632 960000", url: "https://example.com" };
const EXTENSIONS: Record<string, string> = { "image/jpeg": ".jpg", "image/png": ".png", "application/pdf": ".pdf" };
const POINT = {
  type: "Feature",
  properties: { description: "Sample" },
  geometry: { type: "Point", coordinates: [-1, 52] },
};

function* guesses(field: FieldDefinition, setting: Setting): Generator<Json | undefined, void, void> {
  const { type, min, max, minLength = 1, maxLength = 1, minItems = 1 } = field;
  const { today, choices } = setting;
  const several = (item: Json) => Array.from({ length: Math.max(1, Math.min(minItems, 100)) }, () => item);
  yield* [field.example, field.default];
  switch (type) {
    case "text":
    case "email":
    case "phone":
    case "url":
      yield* [TEXTS[type], textOfLength(field, minLength), textOfLength(field, maxLength)];
      return yield* matching(field);
    case "number":
      return yield* [1, min, max, typeof min === "number" ? Math.ceil(min) : undefined];
    case "boolean":
    case "declaration":
      return yield true;
    case "choice":
      return yield* choices.map(({ id }) => id);
    case "choices":
      yield choices
        .filter(({ exclusive }) => !exclusive)
        .slice(0, Math.max(1, minItems))
        .map(({ id }) => id);
      return yield choices.slice(0, 1).map(({ id }) => id);
    case "date":
      return yield* [today, addDays(today, -1), min, max];
    case "monthYear":
      return yield* [today.slice(0, 7), min, max];
    case "time":
      return yield* ["09:30", min, max];
    case "dateTime":
      return yield* [`${today}T09:30`, min, max];
    case "address":
    case "group":
      return yield Object.fromEntries(
        partsOf(field).flatMap((part) => (part.required === false ? [] : [[part.id, sampleOf(part, setting) ?? ""]])),
      );
    case "files": {
      const [kind = "application/pdf"] = field.accept ?? [];
      const name = `sample${kind.startsWith(".") ? kind : (EXTENSIONS[kind] ?? "")}`;
      return yield several(kind.startsWith(".") ? { name } : { name, type: kind.replace("*", "sample") });
    }
    case "features":
      return yield several(POINT);
  }
}

export function accepts(field: FieldDefinition, given: Json, setting: Setting) {
  try {
    return !(readerOf(field)(given, setting) instanceof Invalid);
  } catch (error) {
    if (error instanceof Mistake) return false;
    throw error;
  }
}

/** Undefined where none was found. The same field always gives the same sample. */
export function sampleOf(field: FieldDefinition, setting: Setting): Json | undefined {
  const required = { ...field, required: true };
  for (const guess of guesses(field, setting))
    if (guess !== undefined && accepts(required, guess, setting)) return guess;
}
