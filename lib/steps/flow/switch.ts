import { defineStep } from "@/lib/engine/kind";
import { branching } from "./branching";

export const switchFlow = defineStep({
  key: "flow/switch",
  title: "Switch",
  description: "Takes the first branch whose `when` holds, or else the branch that has no `when`.",
  example: {
    step_number: 2,
    name: "By priority",
    key: "flow/switch",
    params: {},
    branches: [
      { id: "urgent", name: "Urgent", when: { left: "{{ 1.priority }}", op: "in", right: ["p0", "p1"] }, next: [] },
      { id: "rest", name: "The rest", next: [] },
    ],
  },
  ...branching(1),
});
