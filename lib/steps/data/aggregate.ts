import { z } from "zod";
import { losingNoKey } from "@/lib/engine/definition";
import { StepFailure } from "@/lib/engine/failure";
import { defineStep } from "@/lib/engine/kind";
import { finite } from "@/lib/engine/templates/operators";
import type { Evaluate } from "@/lib/engine/templates/scope";
import { compare, describe, identityOf } from "@/lib/engine/values";
import type { Json, JsonObject } from "@/lib/json";
import { itemsParam, perItemParam } from "../items";

const fieldSchema = z
  .strictObject({
    op: z.enum(["count", "sum", "min", "max", "average"]),
    of: perItemParam.optional().describe("A template that reads $item. Items where it is null are left out."),
  })
  .refine(({ op, of }) => op === "count" || of !== undefined, { path: ["of"], error: "Required, except for count" });

interface Field {
  name: string;
  op: z.infer<typeof fieldSchema>["op"];
  read: Evaluate<Json>;
}

/** One field of one group. */
class Tally {
  private count = 0;
  private sum = 0;
  private best: Json = null;

  constructor(readonly field: Field) {}

  add(value: Json): void {
    const { op, name } = this.field;
    if (value === null) return;
    this.count++;
    if (op === "count") return;
    const order = op === "min" || op === "max" ? compare(value, this.best ?? value) : undefined;
    if (order !== undefined) {
      if (this.best === null || (op === "min" ? order < 0 : order > 0)) this.best = value;
    } else if (typeof value === "number" && (op === "sum" || op === "average")) this.sum += value;
    else {
      const hint = "Convert it, as in {{ number($item.price) }}.";
      throw new StepFailure("INVALID_PARAMS", `The ${op} "${name}" cannot take ${describe(value)}.`, { hint });
    }
  }

  result(): Json {
    const { op } = this.field;
    if (op === "count") return this.count;
    if (op === "sum") return finite(this.sum);
    return op === "average" && this.count > 0 ? finite(this.sum / this.count) : this.best;
  }
}

const resultsOf = (tallies: Tally[]): JsonObject =>
  Object.fromEntries(tallies.map((tally) => [tally.field.name, tally.result()]));

// Charged for each tally, so that many groups times many fields is refused before it fills the memory.
const TALLY_BYTES = 64;

export const aggregateData = defineStep({
  key: "data/aggregate",
  title: "Aggregate a list",
  description: "Counts, sums, averages or finds the least or greatest of a list, as a whole or by group.",
  effect: "none",
  params: z
    .strictObject({
      items: itemsParam,
      groupBy: perItemParam.optional().describe("A template that reads $item."),
      fields: losingNoKey(z.record(z.string(), fieldSchema)),
    })
    .refine(({ groupBy, fields }) => groupBy === undefined || !Object.hasOwn(fields, "group"), {
      path: ["fields", "group"],
      error: "This name is taken by the value of groupBy",
    }),
  outputDescription: "The fields. With groupBy, a list of {group, ...fields}, in order of first appearance.",
  example: {
    step_number: 2,
    name: "Totals",
    key: "data/aggregate",
    params: {
      items: "{{ 1.orders }}",
      fields: { orders: { op: "count" }, revenue: { op: "sum", of: "{{ $item.total }}" } },
    },
  },
  prepare(params, compiler) {
    const { items, each } = compiler.list(params.items, "items");
    const groupOf = params.groupBy === undefined ? undefined : each.value(params.groupBy);
    const fields = Object.entries(params.fields).map(([name, { op, of }]) => ({
      name,
      op,
      read: each.value(of ?? 1, 1),
    }));
    const newTallies = () => fields.map((field) => new Tally(field));

    return (context) => {
      const { scope } = context;
      const whole = newTallies();
      const groups = new Map<string, { group: Json; tallies: Tally[] }>();
      function talliesOf(group: Json): Tally[] {
        const identity = identityOf(group);
        let entry = groups.get(identity);
        if (!entry) {
          scope.built(identity.length + fields.length * TALLY_BYTES);
          groups.set(identity, (entry = { group, tallies: newTallies() }));
        }
        return entry.tallies;
      }
      const visit = () => {
        for (const tally of groupOf ? talliesOf(groupOf(scope)) : whole) tally.add(tally.field.read(scope));
      };
      return context.scan<Json>(items(scope), visit, () =>
        groupOf
          ? [...groups.values()].map(({ group, tallies }) => ({ group, ...resultsOf(tallies) }))
          : resultsOf(whole),
      );
    };
  },
});
