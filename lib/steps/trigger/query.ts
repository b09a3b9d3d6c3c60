import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { member } from "@/lib/engine/values";
import { isJsonObject } from "@/lib/json";
import { interval } from "@/lib/schedules";
import { usesIntegration } from "../integration/named";
import { statementParams } from "../integration/postgres";

const column = z.string().regex(/^\P{Cc}{1,63}$/u, "Expected a column's name");

const params = statementParams.extend({
  idColumn: column.optional().describe("The column that tells one row from another. Default: id."),
  orderColumn: column.optional().describe("The column that is highest in the newest row. Default: idColumn."),
  every: interval.optional().describe("How often to look. Default: 5m."),
});

export type QueryTriggerParams = z.infer<typeof params>;

export const queryTrigger = defineStep({
  key: "trigger/query",
  title: "New row",
  description:
    "Starts once for each new row of a SELECT. It needs a PostgreSQL login that an admin has marked read-only. " +
    "Fetching a sample really runs the query, in preview too.",
  effect: "trigger",
  params,
  literal: ["integration", "sql", "parameters", "idColumn", "orderColumn", "every"],
  uses: usesIntegration,
  outputDescription: "{row}, as in $.trigger.row. Test data may be the bare row.",
  example: {
    step_number: 1,
    name: "New customer",
    key: "trigger/query",
    params: { integration: "DB", sql: "select id, email from customers", idColumn: "id" },
  },
  trigger: {
    output: (data = {}) => (isJsonObject(member(data, "row")) ? data : { row: data }),
    input: (output) => member(output, "row") ?? null,
    driver: "postgres.newRows",
  },
});
