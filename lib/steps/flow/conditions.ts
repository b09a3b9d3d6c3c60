import { defineStep } from "@/lib/engine/kind";
import { branching } from "./branching";

export const conditionsFlow = defineStep({
  key: "flow/conditions",
  title: "Conditions",
  description: "Takes every branch whose `when` holds, or else the branch that has no `when`.",
  example: {
    step_number: 2,
    name: "Who needs to know?",
    key: "flow/conditions",
    params: {},
    branches: [
      { id: "large", name: "Large order", when: { left: "{{ 1.total }}", op: "gte", right: 500 }, next: [] },
      { id: "abroad", name: "Abroad", when: { left: "{{ 1.country }}", op: "ne", right: "CZ" }, next: [] },
    ],
  },
  ...branching(Infinity),
});
