import { z } from "zod";
import * as fields from "@/lib/fields";
import { markSchema, readMarks } from "@/lib/insights/marks";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { daysInput, interval, rankingInput, rankingOutput, rankingPage } from "./question";

export const getTrendMarks = defineQuery({
  name: "get_trend_marks",
  toolset: "insights",
  title: "List the changes behind a trend",
  description:
    "Lists the revisions, publishes and safeguard changes of a period, newest first, to set beside get_test_trends.",
  permission: "read",
  input: {
    ...daysInput,
    workflowId: fields.workflowId.optional(),
    interval,
    ...rankingInput,
    limit: z.int().min(1).max(1000).default(200),
  },
  output: rankingOutput(markSchema),
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    return rankingPage(caller, input, (slice) => readMarks(view, input.interval, slice));
  },
});
