import { z } from "zod";
import { StepFailure } from "@/lib/engine/failure";
import { defineStep } from "@/lib/engine/kind";
import { explainIssues, parsePlainly } from "@/lib/explain-issues";
import type { Json } from "@/lib/json";
import { formatBytes, LIMITS } from "@/lib/limits";
import { keyText } from "@/lib/stores/fields";
import { perItemParam } from "../items";
import { conditionParam } from "../editors";
import { namesStore, orNumber, storeParam } from "./params";

const limitParam = z.int().min(1).max(LIMITS.storeQueryItems);

const resolvedRange = z.object({ prefix: orNumber(keyText), after: orNumber(keyText), limit: limitParam });

const tooMuch = (message: string, hint: string) => new StepFailure("LIMIT_EXCEEDED", message, { hint });

export const storeQuery = defineStep({
  key: "store/query",
  title: "Find rows",
  description:
    "Lists a Data Store's rows in the order of their keys. It fails rather than leave out a row that it was asked for. In a test, a connection needs the Data Store level read.",
  effect: "read",
  params: z.strictObject({
    store: storeParam,
    prefix: z.string().optional().describe("Only keys that start with this."),
    after: z.string().optional().describe("Only keys after this one. Pass the last key of a page to get the next."),
    where: conditionParam.optional().describe("Reads $item.key and $item.value."),
    limit: z
      .union([limitParam, perItemParam], `Expected a whole number from 1 to ${LIMITS.storeQueryItems}, or a template`)
      .optional()
      .describe(`Without it, more than ${LIMITS.storeQueryItems} matches are a failure.`),
  }),
  uses: namesStore.uses,
  outputDescription: "{items: [{key, value}], more}. more: the limit was reached, and later rows may match too.",
  example: {
    step_number: 2,
    name: "The customer's open tickets",
    key: "store/query",
    params: {
      store: "tickets",
      prefix: "{{ 1.customerId }}/",
      where: { left: "{{ $item.value.status }}", op: "eq", right: "open" },
      limit: 20,
    },
  },
  prepare(params, compiler) {
    const { store, prefix = "", after = "" } = params;
    const rangeOf = compiler.value({ prefix, after });
    const limitOf = compiler.value(params.limit ?? LIMITS.storeQueryItems, 1);
    const where = params.where && compiler.list([], "where").each.condition(params.where);

    return async (context) => {
      const { scope } = context;
      const { data: range, error } = parsePlainly(
        resolvedRange,
        Object.assign({ limit: limitOf(scope) }, rangeOf(scope)),
      );
      if (error)
        throw new StepFailure("INVALID_PARAMS", explainIssues(error), {
          hint: "Check what the step's templates gave.",
        });
      const { limit } = range;
      const read = await context.perform("store/query", {
        store,
        ...range,
        limit: where ? LIMITS.storeReadRows : limit,
      });
      const { rows, more: unread } = read as { rows: Json[]; more: boolean };

      const items: Json[] = [];
      const visit = (row: Json) => (where && !where(scope)) || items.push(row) <= limit;
      return context.scan(rows, visit, () => {
        if (unread && items.length < limit) {
          throw tooMuch(
            `The query stopped after ${rows.length} rows with more to go: one reads at most ${LIMITS.storeReadRows} rows and ${formatBytes(LIMITS.storeReadBytes)}.`,
            "Narrow it with a longer prefix, or set a lower limit.",
          );
        }
        const more = unread || items.length > limit;
        if (more && params.limit === undefined) {
          throw tooMuch(
            `The query has reached its limit of ${limit} rows with more to go.`,
            "Narrow it, or set limit and page with after.",
          );
        }
        return { items: items.slice(0, limit), more };
      });
    };
  },
});
