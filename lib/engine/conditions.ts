import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import { compilePattern } from "./pattern";
import { didYouMean, Mistake } from "./problem";
import { compare, describe, equals, isEmpty, isNothing, shorten, type Value } from "./values";

/** Undefined: the operator does not apply to values of these types. */
type Operator = (left: Value, right: Value) => boolean | undefined;

const ordered =
  (holds: (order: number) => boolean): Operator =>
  (left, right) => {
    const order = compare(left, right);
    return order === undefined ? undefined : holds(order);
  };

const onText =
  (holds: (left: string, right: string) => boolean): Operator =>
  (left, right) =>
    typeof left === "string" && typeof right === "string" ? holds(left, right) : undefined;

const includesText = onText((text, part) => text.includes(part));
const contains: Operator = (whole, part) =>
  Array.isArray(whole) ? whole.some((item) => equals(item, part)) : includesText(whole, part);

export const OPERATORS = {
  eq: equals,
  ne: (left, right) => !equals(left, right),
  gt: ordered((order) => order > 0),
  gte: ordered((order) => order >= 0),
  lt: ordered((order) => order < 0),
  lte: ordered((order) => order <= 0),
  contains,
  startsWith: onText((text, start) => text.startsWith(start)),
  endsWith: onText((text, end) => text.endsWith(end)),
  in: (part, whole) => contains(whole, part),
  matches: onText((text, pattern) => compilePattern(pattern).test(text)),
  exists: (left) => !isNothing(left),
  isEmpty,
} satisfies Record<string, Operator>;

export type OperatorName = keyof typeof OPERATORS;

/** What a condition's operands mean to the caller. */
interface Dialect<State> {
  /** `mayBeMissing`: absence is what is being asked. `like`: a value that the operand is compared with. */
  operand(source: Json, use: { mayBeMissing: boolean; like: Value }): (state: State) => Value;
  /** Whether an operand is taken as written, so that it can be checked now. */
  isConstant(source: Json): boolean;
  /** Called for each `matches`, which costs far more to compile than any other. */
  onPattern?(): void;
  /** Decides a comparison that makes no sense, or throws. */
  mismatch(state: State, message: string): boolean;
}

const FORMS = "Write {left, op, right}, {all: [conditions]}, {any: [conditions]} or {not: condition}.";
const invalid = (message: string, fix = FORMS) => new Mistake("INVALID_CONDITION", message, fix);

/** Throws a Mistake where `source` is no condition. */
export function compileCondition<State>(source: Value, dialect: Dialect<State>): (state: State) => boolean {
  if (!isJsonObject(source)) throw invalid(`Expected a condition, but found ${describe(source)}.`);
  const [form, ...others] = Object.keys(source);
  if (others.length > 0 || (form !== "all" && form !== "any" && form !== "not")) {
    return compileComparison(source, dialect);
  }
  const inner = source[form];
  if (form === "not") {
    const holds = compileCondition(inner, dialect);
    return (state) => !holds(state);
  }
  if (!Array.isArray(inner)) throw invalid(`"${form}" takes a list of conditions, not ${describe(inner)}.`);
  const parts = inner.map((part) => compileCondition(part, dialect));
  return form === "all" ? (state) => parts.every((part) => part(state)) : (state) => parts.some((part) => part(state));
}

function compileComparison<State>(source: JsonObject, dialect: Dialect<State>): (state: State) => boolean {
  const { left, op, right, ...rest } = source;
  const [stray] = Object.keys(rest);
  if (stray !== undefined) throw invalid(`A comparison has no "${shorten(stray)}".`);
  if (left === undefined || typeof op !== "string") throw invalid('A comparison needs "left" and "op".');
  if (!Object.hasOwn(OPERATORS, op)) {
    const names = Object.keys(OPERATORS);
    throw invalid(`There is no operator "${shorten(op)}".`, `${didYouMean(op, names)}Use one of ${names.join(", ")}.`);
  }
  const unary = op === "exists" || op === "isEmpty";
  if (unary && right !== undefined) throw invalid(`"${op}" takes no "right".`, "Remove it. To negate, use {not: …}.");
  if (!unary && right === undefined) throw invalid(`"${op}" needs a "right".`);

  const constant = right !== undefined && dialect.isConstant(right) ? right : undefined;
  if (op === "matches") dialect.onPattern?.();
  if (op === "matches" && typeof constant === "string") compilePattern(constant);
  const like = op === "in" && Array.isArray(constant) ? constant[0] : constant;
  const readLeft = dialect.operand(left, { mayBeMissing: unary, like });
  const readRight = dialect.operand(right ?? null, { mayBeMissing: false, like: op === "in" ? [] : undefined });
  const operator: Operator = OPERATORS[op as OperatorName];

  return (state) => {
    const a = readLeft(state);
    const b = readRight(state);
    try {
      const holds = operator(a, b);
      if (holds !== undefined) return holds;
    } catch (error) {
      if (error instanceof Mistake) return dialect.mismatch(state, error.message);
      throw error;
    }
    if (isNothing(a) || isNothing(b)) return false;
    return dialect.mismatch(state, `"${op}" cannot compare ${describe(a)} with ${describe(b)}.`);
  };
}
