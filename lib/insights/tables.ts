// Each answer as a table. Its columns come from its schema, so a CSV file says the same as the tool does.
import { z } from "zod";
import { Refusal } from "@/lib/errors";
import { partSchema, DIMENSIONS, readBreakdown } from "./breakdown";
import { causeSchema, readCauses } from "./causes";
import { CHANGE_KINDS, changesSchema, readChanges } from "./changes";
import { connectionUsageSchema, readConnectionUsage } from "./connection-usage";
import { flakyTestSchema, readFlakyTests } from "./flaky";
import { listedResultSchema, listResults, type ResultsWanted } from "./list-results";
import { markSchema, readMarks } from "./marks";
import type { Interval } from "./period";
import { readTrends, trendsSchema } from "./trends";
import type { View } from "./view";
import { ownerSchema, readOwners, readWorstTests, WORST_BY, worstTestSchema } from "./worst";

interface TableOptions extends ResultsWanted {
  interval: Interval;
  by?: string;
  owner?: string;
}

interface Table {
  row: z.ZodObject;
  read(view: View, options: TableOptions): Promise<{ items: object[] }>;
}

function oneOf<Choice extends string>(choices: readonly Choice[], by: string | undefined) {
  const chosen = choices.find((choice) => choice === by);
  if (!chosen) throw new Refusal("INVALID_INPUT", `by: Expected one of ${choices.join(", ")}.`, "Pass one of them.");
  return chosen;
}

const changeShapes = CHANGE_KINDS.flatMap((kind) =>
  Object.entries<z.ZodType>(changesSchema.shape[kind].shape.items.element.shape),
);

export const TABLES = {
  trends: {
    row: z.object({ date: z.string() }).extend(trendsSchema.shape.buckets.element.shape),
    read: async (view, { interval }) => ({ items: (await readTrends(view, interval)).buckets }),
  },
  changes: {
    row: z.object({ change: z.string(), ...Object.fromEntries(changeShapes) }),
    async read(view, options) {
      const changes = await readChanges(view, options);
      return { items: CHANGE_KINDS.flatMap((change) => changes[change].items.map((item) => ({ change, ...item }))) };
    },
  },
  flaky: { row: flakyTestSchema, read: (view, options) => readFlakyTests(view, options) },
  worst: {
    row: worstTestSchema,
    read: (view, { by = "failures", owner, limit }) =>
      readWorstTests(view, { by: oneOf(WORST_BY, by), owner }, { limit }),
  },
  owners: { row: ownerSchema, read: readOwners },
  causes: { row: causeSchema, read: readCauses },
  breakdown: { row: partSchema, read: (view, options) => readBreakdown(view, oneOf(DIMENSIONS, options.by), options) },
  marks: { row: markSchema, read: (view, options) => readMarks(view, options.interval, options) },
  usage: { row: connectionUsageSchema, read: readConnectionUsage },
  results: { row: listedResultSchema, read: async (view, options) => ({ items: await listResults(view, options) }) },
} satisfies Record<string, Table>;

export type TableName = keyof typeof TABLES;

type Reader = (row: unknown) => unknown;

/** A field of a nested object is a column with a dotted name, such as `quarantine.until`. */
export function columnsOf(schema: z.ZodObject, prefix = "", parentOf: Reader = (row) => row): [string, Reader][] {
  return Object.entries<z.ZodType>(schema.shape).flatMap(([name, field]): [string, Reader][] => {
    const read: Reader = (row) => (parentOf(row) as Record<string, unknown> | null | undefined)?.[name];
    const inner = field instanceof z.ZodNullable ? field.unwrap() : field;
    if (inner instanceof z.ZodObject) return columnsOf(inner, `${prefix}${name}.`, read);
    return [
      [prefix + name, inner instanceof z.ZodBoolean ? (row) => (read(row) as boolean | undefined)?.toString() : read],
    ];
  });
}
