import { z } from "zod";
import { Refusal } from "@/lib/errors";
import { listedResultSchema, listResults, RESULT_KINDS } from "@/lib/insights/list-results";
import { findTest } from "@/lib/insights/tests";
import { pageInput, pageOf, pageOutput } from "../paging";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { causeId, questionInput, testId } from "./question";

export const listTestResults = defineQuery({
  name: "list_test_results",
  toolset: "insights",
  title: "List test results",
  description:
    "Lists the results behind any figure of the trends, newest first. With a testId, work in progress is included unless workInProgress is false.",
  permission: "read",
  input: {
    ...questionInput,
    outcome: z.enum(RESULT_KINDS).optional().describe("failures: failed, errored and incomplete."),
    testId: testId.optional(),
    causeId: causeId.optional(),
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
    const { outcome = "failures", limit } = input;
    if (input.causeId && outcome !== "failures")
      throw new Refusal(
        "INVALID_INPUT",
        "outcome: A causeId already picks the failures to list.",
        "Leave one of them out.",
      );
    if (input.testId) await findTest(tx, caller, input.testId);
    const rows = await listResults(view, {
      ...input,
      everywhere: input.workInProgress === undefined,
      limit: limit + 1,
    });
    return pageOf(caller, rows, limit, ({ resultId }) => resultId);
  },
});
