import type { OperatorName } from "@/lib/engine/conditions";
import { member } from "@/lib/engine/values";
import type { Json, JsonObject } from "@/lib/json";
import { objectIn, type Schema } from "./schema";

export const TEXT = { type: "string" };
/** Anything that is no number, such as a date, is kept as text. */
const ORDERED = { type: "number" };

/** Each operator's words, and what it compares with. */
export const OPERATORS: Record<OperatorName, [words: string, right?: Schema]> = {
  eq: ["is", {}],
  ne: ["is not", {}],
  gt: ["is over", ORDERED],
  gte: ["is at least", ORDERED],
  lt: ["is under", ORDERED],
  lte: ["is at most", ORDERED],
  contains: ["contains", {}],
  startsWith: ["starts with", TEXT],
  endsWith: ["ends with", TEXT],
  in: ["is one of", { type: ["array", "string"] }],
  matches: ["matches the pattern", TEXT],
  exists: ["exists"],
  isEmpty: ["is empty"],
};

/** The same operator, turned round by `not`. */
const NEGATED: Partial<Record<OperatorName, string>> = {
  contains: "does not contain",
  in: "is not one of",
  matches: "does not match",
  exists: "does not exist",
  isEmpty: "is not empty",
};

export const OPTIONS = Object.entries(OPERATORS).flatMap(([op, [words]]): [string, string][] => {
  const negated = NEGATED[op as OperatorName];
  return negated
    ? [
        [op, words],
        [`not ${op}`, negated],
      ]
    : [[op, words]];
});

export const GROUPS: [string, string][] = [
  ["all", "All of these hold"],
  ["any", "Any of these holds"],
  ["not any", "None of these holds"],
  ["not all", "Not all of these hold"],
];

export const under = (choice: string, inner: Json) => (choice.startsWith("not ") ? { not: inner } : inner);
export const plain = (choice: string) => choice.replace("not ", "");

/** A condition as one choice from the lists above, and what that choice applies to. */
export function read(value: Json): { choice: string; comparison: JsonObject; parts?: Json[] } {
  const negated = member(value, "not");
  const inner = objectIn(negated ?? value);
  const not = negated === undefined ? "" : "not ";
  const form = ["all", "any"].find((name) => Array.isArray(inner[name]));
  if (form) return { choice: not + form, comparison: {}, parts: inner[form] as Json[] };
  const op = typeof inner.op === "string" ? inner.op : "";
  if (not && !Object.hasOwn(NEGATED, op)) return { choice: "not any", comparison: {}, parts: [inner] };
  return { choice: not + op, comparison: inner };
}
