import { nearest } from "@/lib/nearest";
import { describe, isNothing, member, shorten, type Value } from "../values";
import { isPlaceholder, LARGE, templateError, type Evaluate, type Scope } from "./scope";

type Key = string | number;
export type Segment = Key | Evaluate;

const KEYS_COMPARED = 200;

function segmentText(segment: Segment): string {
  if (typeof segment === "function") return "[…]";
  if (typeof segment === "number") return `[${segment}]`;
  return /^[A-Za-z_$][\w$]*$/.test(segment) ? `.${shorten(segment)}` : `[${JSON.stringify(shorten(segment))}]`;
}

export const pathText = (root: string, segments: readonly Segment[]) => root + segments.map(segmentText).join("");

function keyFrom(value: Value): Key | undefined {
  if (typeof value === "string" || typeof value === "number") return value;
  if (isNothing(value)) return undefined;
  throw templateError(`[…] takes text or a number, not ${describe(value)}.`);
}

/** `found` is the last value on the path, at `reached`, and it has nothing at `key`. */
function explainMiss(reached: string, found: Value, key: Key | undefined): string {
  if (Array.isArray(found)) return `${reached} is a list of ${found.length}.`;
  if (typeof found !== "object" || found === null) return `${reached} is ${describe(found)}.`;
  const guess = nearest(String(key), Object.keys(found).slice(0, KEYS_COMPARED));
  return guess === undefined ? `${reached} is empty.` : `The nearest path is ${pathText(reached, [guess])}.`;
}

export interface PathStart {
  label: string;
  read: Evaluate;
  /** Why the root itself can be absent. */
  whyAbsent: string;
}

export function compilePath(start: PathStart, segments: readonly Segment[], mayBeMissing: boolean): Evaluate {
  const { label, read } = start;
  const text = pathText(label, segments);

  function placeholder(scope: Scope, found: string, depth: number): string {
    scope.notePlaceholder();
    return `${pathText(found.slice(0, -1), segments.slice(depth))}]`;
  }

  function miss(scope: Scope, found: Value, depth: number, key?: Key): undefined {
    if (mayBeMissing) return;
    scope.missing(text, () => {
      const reached = pathText(label, segments.slice(0, depth));
      return `{{ ${text} }} found nothing. ${found === undefined ? start.whyAbsent : explainMiss(reached, found, key)}`;
    });
  }

  return (scope) => {
    let value = read(scope);
    if (value === undefined) return miss(scope, value, 0);
    for (let depth = 0; ; depth++) {
      if (typeof value === "string" && isPlaceholder(value, scope)) return placeholder(scope, value, depth);
      const segment = segments[depth];
      if (segment === undefined) break;
      const key = typeof segment === "function" ? keyFrom(segment(scope)) : segment;
      const inner: Value = key === undefined ? undefined : member(value, key);
      if (inner === undefined) return miss(scope, value, depth, key);
      value = inner;
    }
    if (typeof value === "object" || (typeof value === "string" && value.length > LARGE)) scope.checkWork();
    return value;
  };
}
