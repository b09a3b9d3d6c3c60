import type { Definition, Step } from "@/lib/engine/definition";
import { equals, member, type Value } from "@/lib/engine/values";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import { holdersOf } from "../edits";

/** A place that both sides changed, each in its own way. */
export interface Clash {
  /** Steps go by their number in it, and branches by their ID. */
  path: string[];
  mine: Value;
}

type Sides<T> = Record<"base" | "mine" | "theirs", T>;

/** Unlike `equals`, it tells null from nothing. */
export const same = (a: unknown, b: unknown) =>
  a === b || (a !== undefined && b !== undefined && equals(a as Json, b as Json));

const each = <From, To>({ base, mine, theirs }: Sides<From>, map: (side: From) => To): Sides<To> => ({
  base: map(base),
  mine: map(mine),
  theirs: map(theirs),
});

const listOf = (value: Value) => (Array.isArray(value) ? value : []);

/** The lists whose items have an identity, by the shape of their path. Any other list is one value. */
const IDENTITIES: Record<string, (item: Json) => Value> = {
  steps: (step) => member(step, "step_number"),
  "steps.*.branches": (branch) => member(branch, "id"),
  "steps.*.next": (link) => link,
  "steps.*.branches.*.next": (link) => link,
};

/** In their order, unless only I changed it: the order of branches decides which one a switch takes. */
function inOrder({ base, mine, theirs }: Sides<string[]>) {
  const [first, second] = same(base, theirs) ? [mine, theirs] : [theirs, mine];
  const order = [...first];
  const known = new Set(first);
  for (const [index, key] of second.entries())
    if (!known.has(key)) order.splice(order.indexOf(second[index - 1] ?? "") + 1, 0, key);
  return order;
}

/** A step that one side removed, and that stays because the other changed it, keeps what led to it. */
function relink(steps: Step[], { base, mine, theirs }: Sides<Definition>): Step[] {
  const numbersOf = (list: Step[]) => new Set(list.map((step) => step.step_number));
  const [present, inMine, inTheirs] = [numbersOf(steps), numbersOf(mine.steps), numbersOf(theirs.steps)];
  const rescued = (to: number) => !inMine.has(to) || !inTheirs.has(to);
  const earlier = new Map(base.steps.flatMap(holdersOf).map(({ id, holder }) => [id, holder.next ?? []]));
  const linked = structuredClone(steps);
  for (const { id, holder } of linked.flatMap(holdersOf)) {
    const next = [...(holder.next ?? []), ...(earlier.get(id) ?? []).filter(rescued)].filter((to) => present.has(to));
    if (holder.next || next.length > 0) holder.next = [...new Set(next)];
  }
  return linked;
}

/** Keeps what each side changed since `base`. Where both changed the same value, the winner's stays. */
export function merge(definitions: Sides<Definition>, winner: "mine" | "theirs" = "theirs") {
  const clashes: Clash[] = [];

  function entries(maps: Sides<Map<string, Json>>, path: string[], shapeOf: (key: string) => string) {
    return inOrder(each(maps, (map) => [...map.keys()])).flatMap((key) => {
      const value = values(
        each(maps, (map) => map.get(key)),
        [...path, key],
        shapeOf(key),
      );
      return value === undefined ? [] : [[key, value] as const];
    });
  }

  function values(sides: Sides<Value>, path: string[], shape: string): Value {
    const { base, mine, theirs } = sides;
    if (same(mine, base) || same(mine, theirs)) return theirs;
    if (same(theirs, base)) return mine;
    const identify = Object.hasOwn(IDENTITIES, shape) && IDENTITIES[shape];
    if (identify) {
      const maps = each(sides, (list) => new Map(listOf(list).map((item) => [String(identify(item)), item])));
      return entries(maps, path, () => `${shape}.*`).map(([, item]) => item);
    }
    // Half of one condition and half of another would be neither.
    const isCondition = /\.(when|where)$/.test(shape);
    if (isJsonObject(mine) && isJsonObject(theirs) && !isCondition) {
      const maps = each(sides, (side) => new Map(Object.entries(isJsonObject(side) ? side : {})));
      return Object.fromEntries(entries(maps, path, (key) => (shape ? `${shape}.${key}` : key)));
    }
    clashes.push({ path, mine });
    return sides[winner];
  }

  const merged = values(definitions as Sides<JsonObject>, [], "") as Definition;
  const isOneSide = merged === definitions.mine || merged === definitions.theirs;
  return { merged: isOneSide ? merged : { ...merged, steps: relink(merged.steps, definitions) }, clashes };
}
