import { historySchema, readHistory } from "@/lib/insights/history";
import { findTest } from "@/lib/insights/tests";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { daysInput, interval, testId, whole, workInProgress } from "./question";

export const getTestHistory = defineQuery({
  name: "get_test_history",
  toolset: "insights",
  title: "Read a test's history",
  description:
    "Returns one test's results by day or week, the stretches in which it was failing, and how the present one began. " +
    "list_test_results gives the results themselves.",
  permission: "read",
  input: { testId, ...daysInput, workInProgress, interval },
  output: historySchema,
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    return whole(caller, await readHistory(view, await findTest(tx, caller, input.testId), input.interval));
  },
});
