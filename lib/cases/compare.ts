import { member, type Value } from "@/lib/engine/values";
import { isJsonObject, type Json } from "@/lib/json";
import { ANY_ITEM, type Key, type Pattern } from "./paths";

export interface Difference {
  keys: Key[];
  expected: Value;
  actual: Value;
}

export interface Rules {
  /** Whether an object may have only the keys that are expected. */
  exact?: boolean;
  ignored?: Pattern[];
}

/** The rest of each pattern that goes through `key`. An empty one ignores all that is there. */
const below = (patterns: Pattern[], key: Key) =>
  patterns.flatMap(([first, ...rest]) =>
    first === key || (first === ANY_ITEM && typeof key === "number") ? [rest] : [],
  );

const isIgnored = (patterns: Pattern[]) => patterns.some((pattern) => pattern.length === 0);

function keysToCompare(expected: Value, actual: Value, exact: boolean): Iterable<Key> | undefined {
  if (Array.isArray(expected) && Array.isArray(actual))
    return (expected.length > actual.length ? expected : actual).keys();
  if (!isJsonObject(expected) || !isJsonObject(actual)) return undefined;
  return exact ? new Set([...Object.keys(expected), ...Object.keys(actual)]) : Object.keys(expected);
}

/** Where `actual` departs from `expected`. Lists go item by item; no type is converted, and null is not absence. */
export function* differences(
  expected: Value,
  actual: Value,
  { exact = false, ignored = [] }: Rules = {},
  keys: Key[] = [],
): Generator<Difference, undefined> {
  if (expected === actual || isIgnored(ignored)) return;
  const inner = keysToCompare(expected, actual, exact);
  if (!inner) yield { keys, expected, actual };
  for (const key of inner ?? []) {
    const [wanted, found] = [member(expected, key), member(actual, key)];
    if (wanted !== found) yield* differences(wanted, found, { exact, ignored: below(ignored, key) }, [...keys, key]);
  }
}

export const matches = (expected: Value, actual: Value, rules?: Rules) =>
  differences(expected, actual, rules).next().done === true;

/** The part of `actual` that `expected` speaks of: the expectation that Contains would need to pass. */
export function project(expected: Value, actual: Json): Json {
  if (Array.isArray(expected) && Array.isArray(actual))
    return actual.map((item, index) => project(index < expected.length ? expected[index] : expected.at(-1), item));
  if (!isJsonObject(expected) || !isJsonObject(actual)) return actual;
  const kept = Object.entries(actual).filter(([key]) => Object.hasOwn(expected, key));
  // An empty object would match any, so one whose expected keys have all gone is taken whole.
  if (kept.length === 0 && Object.keys(expected).length > 0) return actual;
  return Object.fromEntries(kept.map(([key, value]) => [key, project(expected[key], value)]));
}
