import { causeSchema, readCauses } from "@/lib/insights/causes";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { questionInput, rankingInput, rankingOutput, rankingPage } from "./question";

export const getFailureCauses = defineQuery({
  name: "get_failure_causes",
  toolset: "insights",
  title: "Group failures by cause",
  description:
    "Groups a period's failures whose messages differ only in numbers, IDs, times and compared values, largest group first.",
  permission: "read",
  input: { ...questionInput, ...rankingInput },
  output: rankingOutput(causeSchema),
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    return rankingPage(caller, input, (slice) => readCauses(view, slice));
  },
});
