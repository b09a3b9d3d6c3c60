import { compare, describe, equals, isNothing, type Value } from "../values";
import { templateError } from "./scope";
import { checkLength } from "./text";

type Operator = (left: Value, right: Value) => Value;

export const CONVERT = "Convert with number() or text(), or give a fallback, as in number(1.body.count ?? 0).";

export function finite(result: number): number {
  // Adding zero turns -0, which JSON cannot hold, into 0.
  if (Number.isFinite(result)) return result + 0;
  throw templateError("The result is not a finite number.", "Check for a division by zero.");
}

const mismatch = (symbol: string, left: Value, right: Value) =>
  templateError(`"${symbol}" cannot take ${describe(left)} and ${describe(right)}.`, CONVERT);

const arithmetic =
  (symbol: string, compute: (left: number, right: number) => number): Operator =>
  (left, right) => {
    if (typeof left === "number" && typeof right === "number") return finite(compute(left, right));
    throw mismatch(symbol, left, right);
  };

const ordering =
  (symbol: string, holds: (order: number) => boolean): Operator =>
  (left, right) => {
    const order = compare(left, right);
    if (order !== undefined) return holds(order);
    if (isNothing(left) || isNothing(right)) return false;
    throw mismatch(symbol, left, right);
  };

const add = arithmetic("+", (a, b) => a + b);
const differs: Operator = (left, right) => !equals(left, right);

export const BINARY = new Map<string, Operator>(
  Object.entries({
    "+"(left, right) {
      if (typeof left !== "string" || typeof right !== "string") return add(left, right);
      checkLength(left.length + right.length);
      return left + right;
    },
    "-": arithmetic("-", (a, b) => a - b),
    "*": arithmetic("*", (a, b) => a * b),
    "/": arithmetic("/", (a, b) => a / b),
    "%": arithmetic("%", (a, b) => a % b),
    "**": arithmetic("**", (a, b) => a ** b),
    "<": ordering("<", (order) => order < 0),
    "<=": ordering("<=", (order) => order <= 0),
    ">": ordering(">", (order) => order > 0),
    ">=": ordering(">=", (order) => order >= 0),
    "==": equals,
    "===": equals,
    "!=": differs,
    "!==": differs,
  } satisfies Record<string, Operator>),
);

export function negate(value: Value): number {
  if (typeof value === "number") return 0 - value;
  throw templateError(`"-" cannot take ${describe(value)}.`, CONVERT);
}
