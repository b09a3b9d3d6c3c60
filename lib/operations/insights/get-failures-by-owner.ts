import { ownerSchema, readOwners } from "@/lib/insights/worst";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { questionInput, rankingInput, rankingOutput, rankingPage } from "./question";

export const getFailuresByOwner = defineQuery({
  name: "get_failures_by_owner",
  toolset: "insights",
  title: "Count failures by owner",
  description:
    "Adds up a period's failures for each owner of tests, most first. get_worst_tests lists one owner's tests.",
  permission: "read",
  input: { ...questionInput, ...rankingInput },
  output: rankingOutput(ownerSchema),
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    return rankingPage(caller, input, (slice) => readOwners(view, slice));
  },
});
