import type { OperatorName } from "@/lib/engine/conditions";
import { isJsonObject, type Json } from "@/lib/json";

const WORDS = new Map(
  Object.entries({
    eq: "is",
    ne: "is not",
    gt: "is over",
    gte: "is at least",
    lt: "is under",
    lte: "is at most",
    contains: "contains",
    startsWith: "starts with",
    endsWith: "ends with",
    in: "is one of",
    matches: "matches",
    exists: "exists",
    isEmpty: "is empty",
  } satisfies Record<OperatorName, string>),
);

const operand = (value: Json | undefined) =>
  typeof value === "string" && value.includes("{{") ? value : (JSON.stringify(value) ?? "");

/** A condition as a sentence. A draft may hold a malformed one, which is shown as it was written. */
export function conditionText(condition: Json, nested = false): string {
  if (!isJsonObject(condition)) return JSON.stringify(condition);
  const { all, any, not, left, op, right } = condition;
  const group = all ?? any;
  if (Array.isArray(group)) {
    const text = group.map((part) => conditionText(part, true)).join(all ? " and " : " or ");
    return nested ? `(${text})` : text;
  }
  if (not) return `not (${conditionText(not)})`;
  const words = typeof op === "string" && WORDS.get(op);
  return words ? `${operand(left)} ${words} ${operand(right)}`.trim() : JSON.stringify(condition);
}
