import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { StepFailure } from "../failure";
import type { Soon } from "../kind";
import { measure } from "../size";
import { iterate } from "./calls";
import type { Context } from "./context";

/** The items of a forEach or a repeater that are done. It outlives an attempt, so that a retry repeats none. */
export interface Progress {
  items: readonly Json[];
  outputs: Json[];
  bytes: number;
  unverified: boolean;
}

type Visit<T> = (item: Json, index: number) => T;

async function pause({ signal, run }: Context): Promise<void> {
  await run.yield();
  signal.throwIfAborted();
}

/** Stays synchronous until an item needs waiting for, or the event loop needs its turn. */
function loop<T>(
  context: Context,
  items: readonly Json[],
  from: number,
  visit: Visit<unknown>,
  finish: () => T,
): Soon<T> {
  const { run } = context;
  let index = from;
  function advance(): Promise<unknown> | undefined {
    while (index < items.length) {
      if (run.mustYield()) return pause(context);
      const outcome = visit(items[index] ?? null, index++);
      if (outcome instanceof Promise) return outcome;
      if (outcome === false) break;
    }
    return undefined;
  }
  async function resume(first: Promise<unknown>) {
    for (let waiting: Promise<unknown> | undefined = first; waiting; waiting = advance()) await waiting;
    return finish();
  }
  const waiting = advance();
  return waiting ? resume(waiting) : finish();
}

/** Gathers an output for each item that no earlier attempt has done. */
function gatherOutputs(context: Context, items: readonly Json[], produce: Visit<Soon<Json>>): Soon<Json[]> {
  if (items.length > LIMITS.itemsPerLoop) {
    const message = `The list has ${items.length} items, and a loop's limit is ${LIMITS.itemsPerLoop}.`;
    throw new StepFailure("LIMIT_EXCEEDED", message, { hint: "Narrow it first with data/list, or use a Code step." });
  }
  const progress = (context.progress ??= { items, outputs: [], bytes: 2, unverified: false });
  context.passesOnPlaceholder = progress.unverified;
  const gather = (output: Json) => {
    progress.bytes += measure(output, "The step's output", progress.bytes) + 1;
    progress.outputs.push(output);
    progress.unverified = context.passesOnPlaceholder;
  };
  const visit: Visit<unknown> = (item, index) => {
    const output = produce(item, index);
    return output instanceof Promise ? output.then(gather) : gather(output);
  };
  return loop(context, progress.items, progress.outputs.length, visit, () => progress.outputs);
}

export function runForEach(context: Context, all: readonly Json[]): Soon<Json[]> {
  const { scope } = context;
  const items = context.alone ? all.slice(0, LIMITS.stepTestItems) : all;
  if (items.length < all.length) {
    context.warn("ITEMS_LIMITED", `A step test runs only the first ${items.length} of the ${all.length} items.`);
  }
  return gatherOutputs(context, items, (item, index) => {
    // Each item has the step's whole timeout.
    context.stopClock();
    scope.ownItem = item;
    scope.ownIndex = context.itemIndex = index;
    return context.runKind();
  });
}

export function repeat(context: Context, items: readonly Json[]): Soon<Json[]> {
  context.recordInput({ items: items as Json[] });
  if (context.alone) return items.slice(0, LIMITS.stepTestItems);
  return gatherOutputs(context, items, (item, index) => iterate(context, item, index));
}

export function scan<T>(
  context: Context,
  items: readonly Json[],
  visit: (item: Json) => unknown,
  finish: () => T,
): Soon<T> {
  const { scope } = context;
  const { ownItem, ownIndex } = scope;
  const visitItem: Visit<unknown> = (item, index) => {
    scope.ownItem = item;
    scope.ownIndex = index;
    return visit(item);
  };
  return loop(context, items, 0, visitItem, () => {
    scope.ownItem = ownItem;
    scope.ownIndex = ownIndex;
    return finish();
  });
}
