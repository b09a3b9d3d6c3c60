import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { LIMITS } from "@/lib/limits";
import { itemsParam } from "../items";

export const repeaterFlow = defineStep({
  key: "flow/repeater",
  title: "Repeater",
  description:
    `Runs the branch "each" for each item (${LIMITS.itemsPerLoop} at most), and then goes on to \`next\`. ` +
    "The branch's steps read $item and $index, and its last step has no next.",
  effect: "none",
  params: z.strictObject({ items: itemsParam }),
  branches: ["each"],
  loopBranch: "each",
  timeoutSeconds: "optional",
  outputDescription: "The list of each iteration's last output.",
  example: {
    step_number: 2,
    name: "Each order",
    key: "flow/repeater",
    params: { items: "{{ 1.orders }}" },
    branches: [{ id: "each", name: "Each order", next: [3] }],
  },
  prepare(params, compiler) {
    const { items } = compiler.list(params.items, "items");
    return (context) => context.repeat(items(context.scope));
  },
  route: (output) => ({ branchIds: Array.isArray(output) && output.length > 0 ? ["each"] : [], next: true }),
});
