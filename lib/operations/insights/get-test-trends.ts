import { readTrends, trendsSchema } from "@/lib/insights/trends";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { interval, questionInput, whole } from "./question";

export const getTestTrends = defineQuery({
  name: "get_test_trends",
  toolset: "insights",
  title: "Read the test trends",
  description:
    "Counts test results of every kind by day or week, with the pass rate and durations, against the previous period. " +
    "Every day has a bucket. Results from drafts and other branches are work in progress, and are counted apart.",
  permission: "read",
  input: { ...questionInput, interval },
  output: trendsSchema,
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    return whole(caller, await readTrends(view, input.interval));
  },
});
