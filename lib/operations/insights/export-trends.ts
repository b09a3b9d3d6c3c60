import { z } from "zod";
import { CSV_TYPE, toCsv } from "@/lib/csv";
import { Refusal } from "@/lib/errors";
import { columnsOf, type TableName, TABLES } from "@/lib/insights/tables";
import { viewOf } from "@/lib/insights/view";
import { LIMITS } from "@/lib/limits";
import { defineQuery } from "../define";
import { filtersInput, interval, owner, resultsInput } from "./question";

/** Not in the catalogue, because its answer is a file: transports/downloads.ts serves it. */
export const exportTrends = defineQuery({
  name: "export_trends",
  toolset: "insights",
  title: "Export the trends",
  description: "Returns all pages of one answer about the trends as CSV.",
  permission: "read",
  input: {
    table: z.enum(Object.keys(TABLES) as TableName[]).default("trends"),
    ...filtersInput,
    workInProgress: z.stringbool().optional(),
    interval,
    by: z.string().optional(),
    owner,
    ...resultsInput,
  },
  output: z.object({ fileName: z.string(), contentType: z.string(), body: z.string() }),
  async handle({ tx, caller }, input) {
    const { row, read } = TABLES[input.table];
    const view = await viewOf(tx, caller, input);
    const { items } = await read(view, { ...input, limit: LIMITS.trendsCsvRows + 1 });
    if (items.length > LIMITS.trendsCsvRows)
      throw new Refusal(
        "LIMIT_EXCEEDED",
        `The table has more than ${LIMITS.trendsCsvRows} rows.`,
        "Ask for fewer days, or add a filter.",
      );
    return {
      fileName: `${input.table}-${view.from}-to-${view.to}.csv`,
      contentType: CSV_TYPE,
      body: toCsv<object>(Object.fromEntries(columnsOf(row)), items),
    };
  },
});
