import { flakyTestSchema, readFlakyTests } from "@/lib/insights/flaky";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { filtersInput, rankingInput, rankingOutput, rankingPage } from "./question";

export const getFlakyTests = defineQuery({
  name: "get_flaky_tests",
  toolset: "insights",
  title: "List flaky tests",
  description:
    "Lists the tests that passed only on a retry, or both passed and failed on one revision or commit, most often first. " +
    "Drafts and other branches count too. A test that always fails is broken, not flaky: see get_worst_tests.",
  permission: "read",
  input: { ...filtersInput, ...rankingInput },
  output: rankingOutput(flakyTestSchema),
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    return rankingPage(caller, input, (slice) => readFlakyTests(view, slice));
  },
});
