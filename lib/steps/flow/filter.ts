import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { member } from "@/lib/engine/values";
import { conditionParam } from "../editors";

export const filterFlow = defineStep({
  key: "flow/filter",
  title: "Filter",
  description: "Goes on to `next` only if `when` holds.",
  effect: "none",
  params: z.strictObject({ when: conditionParam }),
  outputDescription: "{passed}",
  example: {
    step_number: 2,
    name: "Has an address",
    key: "flow/filter",
    params: { when: { left: "{{ 1.email }}", op: "exists" } },
  },
  prepare({ when }, compiler) {
    const holds = compiler.condition(when);
    return ({ scope }) => ({ passed: holds(scope) });
  },
  route: (output) => ({ branchIds: [], next: member(output, "passed") === true }),
});
