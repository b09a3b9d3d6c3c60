import { z } from "zod";
import { LOOKS_LIKE_TEMPLATE } from "@/lib/engine/compile/params";
import { anyJson } from "@/lib/engine/definition";
import { defineStep } from "@/lib/engine/kind";
import { LIMITS } from "@/lib/limits";
import { editor } from "../editors";
import { integrationParam, usesIntegration } from "./named";

export const statementParams = z.strictObject({
  integration: integrationParam("postgres"),
  sql: z
    .string()
    .trim()
    .min(1)
    .refine((sql) => !sql.includes("\0"), "SQL cannot hold a NUL character")
    .refine(
      (sql) => !LOOKS_LIKE_TEMPLATE.test(sql),
      'SQL takes no templates. Write $1, $2 and so on, and put the templates in "parameters"',
    )
    .meta(editor("sql"))
    .describe("One statement, with $1, $2 and so on for values. list_database_tables gives the tables and columns."),
  parameters: z
    .array(anyJson)
    .max(65_535)
    .optional()
    .describe("The values of $1, $2 and so on. A list goes as a PostgreSQL array, and an object as JSON."),
});

export type StatementParams = z.infer<typeof statementParams>;

const shared = {
  params: statementParams,
  literal: ["integration", "sql"],
  uses: usesIntegration,
  outputDescription:
    `{rows, rowCount}, with ${LIMITS.queryRows} rows at most. So that nothing is rounded, a numeric is text, and so ` +
    "is a bigint above 2^53. Dates and times are text in ISO form.",
};

export const postgresQuery = defineStep({
  ...shared,
  key: "integration/postgres/query",
  title: "Query PostgreSQL",
  description:
    "Runs one statement in a read-only transaction. On a login that an admin has marked read-only it is a read, " +
    "and really runs in preview. On any other it counts as a write, and preview holds it back.",
  effect: "read",
  example: {
    step_number: 2,
    name: "Find the customer",
    key: "integration/postgres/query",
    params: { integration: "DB", sql: "select * from customers where email = $1", parameters: ["{{ 1.email }}"] },
  },
  run: (_params, context) => context.perform("postgres.query"),
});

export const postgresExecute = defineStep({
  ...shared,
  key: "integration/postgres/execute",
  title: "Change PostgreSQL",
  description: "Runs one statement in a transaction, and commits it. rowCount is the number of rows that it changed.",
  effect: "write",
  example: {
    step_number: 2,
    name: "Mark as paid",
    key: "integration/postgres/execute",
    params: { integration: "DB", sql: "update orders set paid = true where id = $1", parameters: ["{{ 1.id }}"] },
  },
  run: (_params, context) => context.perform("postgres.execute"),
});
