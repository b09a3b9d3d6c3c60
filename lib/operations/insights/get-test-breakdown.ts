import { z } from "zod";
import * as fields from "@/lib/fields";
import { DIMENSIONS, partSchema, readBreakdown } from "@/lib/insights/breakdown";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { holding } from "../paging";
import { questionInput, rankingInput, rankingOutput, rankingPage } from "./question";

export const getTestBreakdown = defineQuery({
  name: "get_test_breakdown",
  toolset: "insights",
  title: "Break test results down",
  description:
    "Counts a period's results for each workflow, suite, browser or source, most failures first, with the previous period's pass rate.",
  permission: "read",
  input: { ...questionInput, by: z.enum(DIMENSIONS), search: fields.search, ...rankingInput },
  output: rankingOutput(partSchema),
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    return rankingPage(caller, input, (slice) =>
      readBreakdown(view, input.by, slice, (name) => holding(name, input.search)),
    );
  },
});
