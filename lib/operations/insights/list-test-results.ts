import { z } from "zod";

import { listedResultSchema, listResults } from "@/lib/insights/list-results";

import { pageInput, pageOf, pageOutput } from "../paging";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { questionInput, resultsInput } from "./question";

export const listTestResults = defineQuery({
  name: "list_test_results",
  toolset: "insights",
  title: "List test results",
  description:
    "Lists the results behind any figure of the trends, newest first. With a testId, work in progress is included unless workInProgress is false.",
  permission: "read",
  input: {
    ...questionInput,
    ...resultsInput,
    ...pageInput,
    cursor: z
      .string()
      .regex(/^\d{1,14}-\d{1,18}$/, "Expected a nextCursor")
      .optional()
      .describe("The nextCursor of the page before."),
  },
  output: pageOutput(listedResultSchema),
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    const rows = await listResults(view, { ...input, limit: input.limit + 1 });
    return pageOf(caller, rows, input.limit, ({ resultId }) => resultId);
  },
});
