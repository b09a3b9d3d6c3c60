import { z } from "zod";
import { type Rankings, readOtherRankings, readTestRankings } from "@/lib/insights/reviews/figures";
import { readInHalves } from "@/lib/insights/view";
import { defineTask } from "../define";
import { questionInput } from "../insights/question";
import { described } from "./reviews";

export const getTrendRankings = defineTask({
  name: "get_trend_rankings",
  toolset: "admin",
  title: "Read the top of every ranking",
  description:
    "Returns the first rows of the worst tests, owners, causes, flaky tests and breakdowns, as a review would freeze them.",
  permission: "read",
  action: null,
  input: questionInput,
  output: z.object({ rankings: described<Rankings>("Each is {count, items}, as its own tool gives it.") }),
  async handle({ caller }, input) {
    return { rankings: await readInHalves(caller, input, readTestRankings, readOtherRankings) };
  },
});
