import { z } from "zod";
import { readWorstTests, WORST_BY, worstTestSchema } from "@/lib/insights/worst";

import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { owner, questionInput, rankingInput, rankingOutput, rankingPage } from "./question";

export const getWorstTests = defineQuery({
  name: "get_worst_tests",
  toolset: "insights",
  title: "List the worst tests",
  description:
    "Ranks tests by their failures in a period, or those still failing at its end by how long they have been broken.",
  permission: "read",
  input: {
    ...questionInput,
    by: z.enum(WORST_BY).default("failures"),
    owner,
    ...rankingInput,
  },
  output: rankingOutput(worstTestSchema),
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    return rankingPage(caller, input, (slice) => readWorstTests(view, input, slice));
  },
});
