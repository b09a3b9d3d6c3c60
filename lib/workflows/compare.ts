import { isDeepStrictEqual } from "node:util";
import { structuredPatch } from "diff";
import { z } from "zod";
import type { Definition, Step } from "@/lib/engine/definition";
import { isJsonObject } from "@/lib/json";

export const differenceSchema = z.object({
  change: z.enum(["added", "removed", "changed"]),
  stepNumber: z.number().nullable().describe("Null for the workflow's own fields."),
  stepName: z.string().nullable(),
  path: z.string().describe("Inside the step or the workflow, such as params.url. Empty for a whole step."),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
  reordered: z
    .literal(true)
    .optional()
    .describe("The order of this object's fields changed. Then before and after list the names that both have."),
  lines: z
    .array(z.string())
    .optional()
    .describe('In place of before and after, for text of several lines: a unified diff, with "-", "+", " " and "@@".'),
});
export type Difference = z.infer<typeof differenceSchema>;

type Path = (string | number)[];
type Found = Pick<Difference, "before" | "after" | "reordered"> & { step: Step | null; path: Path };

const holdsObjects = (value: unknown): value is unknown[] => Array.isArray(value) && value.some(isJsonObject);
const own = (object: object, key: string): unknown => Object.getOwnPropertyDescriptor(object, key)?.value;

/** Inside a param or the workflow's output, the order of fields is the order in what is sent. */
const isData = ([field, param]: Path) => field === "output" || (field === "params" && param !== undefined);
const sharedKeys = (one: object, other: object) => Object.keys(one).filter((key) => Object.hasOwn(other, key));

/** Goes down to the smallest values that differ. A list of plain values, such as `next`, reads best whole. */
function walk(found: Found[], step: Step | null, path: Path, before: unknown, after: unknown) {
  if (isJsonObject(before) && isJsonObject(after)) {
    const order = isData(path) && { before: sharedKeys(before, after), after: sharedKeys(after, before) };
    if (order && !isDeepStrictEqual(order.before, order.after)) found.push({ step, path, ...order, reordered: true });
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)]))
      walk(found, step, [...path, key], own(before, key), own(after, key));
  } else if (holdsObjects(before) && holdsObjects(after)) {
    for (let index = 0; index < Math.max(before.length, after.length); index++)
      walk(found, step, [...path, index], before[index], after[index]);
  } else if (isData(path) ? JSON.stringify(before) !== JSON.stringify(after) : !isDeepStrictEqual(before, after))
    found.push({ step, path, before, after });
}

const byNumber = (steps: Step[]) => new Map(steps.map((step) => [step.step_number, step]));

/** The workflow's own fields first, then each step by number. Steps are matched by number, which no edit changes. */
export function compareDefinitions({ steps: oldSteps, ...old }: Definition, { steps, ...next }: Definition) {
  const [before, after] = [byNumber(oldSteps), byNumber(steps)];
  const kept = (list: Step[]) => list.map((step) => step.step_number).filter((n) => before.has(n) && after.has(n));
  const found: Found[] = [];
  walk(found, null, [], { ...old, steps: kept(oldSteps) }, { ...next, steps: kept(steps) });

  const counts = { added: 0, removed: 0, changed: 0 };
  for (const [number, step] of [...new Map([...before, ...after])].sort(([a], [b]) => a - b)) {
    const earlier = found.length;
    walk(found, step, [], before.get(number), after.get(number));
    if (found.length > earlier) counts[changeOf(before.get(number), after.get(number))]++;
  }
  return { steps: counts, found };
}

const changeOf = (before: unknown, after: unknown) =>
  before === undefined ? "added" : after === undefined ? "removed" : "changed";

/** A diff takes time by the square of its edits, and past this many it is no easier to read than the two texts. */
const MOST_EDITS = 400;

function lineDiff(before: unknown, after: unknown) {
  if (typeof before !== "string" || typeof after !== "string" || !`${before}${after}`.includes("\n")) return undefined;
  const options = { context: 3, maxEditLength: MOST_EDITS };
  return structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", options)?.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
}

/** Apart from finding them, so that only the differences on one page are diffed. */
export function describeDifference({ step, path, before, after, reordered }: Found): Difference {
  const lines = lineDiff(before, after);
  return {
    change: changeOf(before, after),
    stepNumber: step?.step_number ?? null,
    stepName: step?.name ?? null,
    path: z.core.toDotPath(path),
    ...(reordered && { reordered }),
    ...(lines ? { lines } : { before, after }),
  };
}
