import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { jsonObject } from "@/lib/fields";

export const setData = defineStep({
  key: "data/set",
  title: "Set fields",
  description: "Builds an object from values and templates.",
  effect: "none",
  params: z.strictObject({ fields: jsonObject }),
  outputDescription: "The fields, resolved.",
  example: {
    step_number: 2,
    name: "Line total",
    key: "data/set",
    params: { fields: { total: "{{ round(1.quantity * 1.price, 2) }}", currency: "EUR" } },
  },
  prepare({ fields }, compiler) {
    const resolve = compiler.value(fields);
    return ({ scope }) => resolve(scope);
  },
});
