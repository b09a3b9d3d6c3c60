import { z } from "zod";
import { StepFailure } from "@/lib/engine/failure";
import { defineStep } from "@/lib/engine/kind";
import { compare, describe, identityOf } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import { itemsParam, perItemParam } from "../items";
import { conditionParam } from "../editors";

interface Entry {
  item: Json;
  rank: Json;
  identity: string;
}

/** Items with nothing to sort by go last, in either direction. */
function byRank(a: Entry, b: Entry, direction: number): number {
  if (a.rank === null || b.rank === null) return Number(a.rank === null) - Number(b.rank === null);
  const order = compare(a.rank, b.rank);
  if (order !== undefined) return order * direction;
  throw new StepFailure("INVALID_PARAMS", `"sortBy" cannot order ${describe(a.rank)} and ${describe(b.rank)}.`, {
    hint: "Sort by numbers or by text. number() and text() convert.",
  });
}

function checkLimit(limit: Json): number {
  if (typeof limit === "number" && Number.isInteger(limit) && limit >= 0) return limit;
  throw new StepFailure("INVALID_PARAMS", `"limit" must be a whole number from 0, but is ${describe(limit)}.`);
}

export const listData = defineStep({
  key: "data/list",
  title: "Filter and sort a list",
  description: "Filters a list, sorts it, drops duplicates and cuts it short, in that order.",
  effect: "none",
  params: z.strictObject({
    items: itemsParam,
    where: conditionParam.optional(),
    sortBy: perItemParam.optional().describe("A template that reads $item and gives a number or text."),
    descending: z.boolean().optional(),
    uniqueBy: perItemParam.optional().describe("A template that reads $item. The first item with each value is kept."),
    limit: z.union([z.number().int().min(0), perItemParam], "Expected a whole number from 0, or a template").optional(),
  }),
  outputDescription: "The list.",
  example: {
    step_number: 2,
    name: "Ten largest open orders",
    key: "data/list",
    params: {
      items: "{{ 1.orders }}",
      where: { left: "{{ $item.status }}", op: "eq", right: "open" },
      sortBy: "{{ $item.total }}",
      descending: true,
      limit: 10,
    },
  },
  prepare(params, compiler) {
    const { items, each } = compiler.list(params.items, "items");
    const where = params.where && each.condition(params.where);
    const rankOf = params.sortBy === undefined ? undefined : each.value(params.sortBy);
    const keyOf = params.uniqueBy === undefined ? undefined : each.value(params.uniqueBy);
    const limitOf = params.limit === undefined ? undefined : compiler.value(params.limit, 1);
    const direction = params.descending ? -1 : 1;

    return (context) => {
      const { scope } = context;
      const limit = limitOf ? checkLimit(limitOf(scope)) : Infinity;
      let entries: Entry[] = [];
      const visit = (item: Json) => {
        if (where && !where(scope)) return true;
        const identity = keyOf ? identityOf(keyOf(scope)) : "";
        scope.built(identity.length);
        entries.push({ item, rank: rankOf ? rankOf(scope) : null, identity });
        return Boolean(rankOf ?? keyOf) || entries.length < limit;
      };
      return context.scan(items(scope), visit, () => {
        if (rankOf) entries.sort((a, b) => byRank(a, b, direction));
        const seen = new Set<string>();
        if (keyOf) entries = entries.filter(({ identity }) => !seen.has(identity) && seen.add(identity));
        return entries.slice(0, limit).map(({ item }) => item);
      });
    };
  },
});
