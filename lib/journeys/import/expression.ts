// The oldest forms write a condition as text: "details.age >= 18 and not hasPassport".
import jsep from "jsep";
import { shorten } from "@/lib/engine/values";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { convertComparison, convertReference, type Comparison, type Notes, type Operator } from "./comparison";
import { Unsupported } from "./source";

type Node = jsep.CoreExpression;

// jsep's operators are shared with templates, so words are spelt as symbols that it already has.
const SYMBOLS: Record<string, string> = { and: "&&", or: "||", not: "!", in: ">>" };
const WORD_OR_TEXT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![\w.])(and|or|not|in)(?![\w.])|\|\||&&|>>/g;
const OPERATORS: Record<string, [asWritten: Operator, swapped: Operator]> = {
  "==": ["eq", "eq"],
  "!=": ["ne", "ne"],
  ">": ["gt", "lt"],
  ">=": ["gte", "lte"],
  "<": ["lt", "gt"],
  "<=": ["lte", "gte"],
};

function nameOf(node: Node): string | undefined {
  if (node.type === "Identifier") return node.name;
  const owner = node.type === "MemberExpression" && !node.computed ? nameOf(node.object as Node) : undefined;
  return owner && `${owner}.${nameOf(node.property as Node)}`;
}

const argumentsOf = (node: Node, name: string) =>
  node.type === "CallExpression" && node.callee.name === name ? (node.arguments as Node[]) : [];

function constantOf(node: Node | undefined): Comparison["value"] | undefined {
  if (!node || node.type === "Literal") return (node?.value ?? undefined) as Comparison["value"] | undefined;
  if (node.type === "UnaryExpression" && node.operator === "-" && typeof node.argument.value === "number")
    return -node.argument.value;
  const [amount, unit] = argumentsOf(node, "dateForComparison").map(constantOf);
  return typeof amount === "number" && typeof unit === "string" ? { amount, unit } : undefined;
}

export function convertExpression(source: string, notes: Notes): JsonObject {
  const unreadable = () => new Unsupported(`The expression "${shorten(source)}" is not understood.`);

  function compare(subject: Node, op: Operator, other: Node): JsonObject | undefined {
    const [measured] = argumentsOf(subject, "length");
    const [name, value] = [nameOf(measured ?? subject), constantOf(other)];
    if (name === undefined || value === undefined) return undefined;
    if (!notes.names.hasCondition(name))
      return convertComparison({ name, op, value, ofLength: measured !== undefined }, notes);
    if (typeof value !== "boolean" || (op !== "eq" && op !== "ne")) return undefined;
    return value === (op === "eq") ? convertReference(name, notes) : { not: convertReference(name, notes) };
  }

  function convert(node: Node): JsonObject {
    if (node.type === "Literal" && typeof node.value === "boolean") return node.value ? { all: [] } : { any: [] };
    if (node.type === "UnaryExpression" && node.operator === "!") return { not: convert(node.argument as Node) };
    let converted: JsonObject | undefined;
    if (node.type === "BinaryExpression") {
      const [left, right] = [node.left as Node, node.right as Node];
      if (node.operator === "&&") return { all: [convert(left), convert(right)] };
      if (node.operator === "||") return { any: [convert(left), convert(right)] };
      const [asWritten, swapped] =
        node.operator === ">>" ? [undefined, "contains" as const] : (OPERATORS[node.operator] ?? []);
      converted = (asWritten && compare(left, asWritten, right)) ?? (swapped && compare(right, swapped, left));
    } else converted = compare(node, "eq", { type: "Literal", value: true, raw: "true" });
    if (!converted) throw unreadable();
    return converted;
  }

  if (source.length > LIMITS.expressionChars) throw unreadable();
  const spelt = source.replace(WORD_OR_TEXT, (token, word?: string) => {
    // To their parser || joins text.
    if (/^[|&>]/.test(token)) throw unreadable();
    return SYMBOLS[word ?? ""] ?? token;
  });
  let parsed: Node;
  try {
    parsed = jsep(spelt) as Node;
  } catch {
    throw unreadable();
  }
  return convert(parsed);
}
