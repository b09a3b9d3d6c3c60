import { z } from "zod";
import { type Rankings, readRankings } from "@/lib/insights/reviews/figures";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { questionInput } from "../insights/question";
import { described } from "./reviews";

export const getTrendRankings = defineQuery({
  name: "get_trend_rankings",
  toolset: "admin",
  title: "Read the top of every ranking",
  description:
    "Returns the first rows of the worst tests, owners, causes, flaky tests and breakdowns, as a review would freeze them.",
  permission: "read",
  input: questionInput,
  output: z.object({ rankings: described<Rankings>("Each is {count, items}, as its own tool gives it.") }),
  handle: async ({ tx, caller }, input) => ({ rankings: await readRankings(await viewOf(tx, caller, input)) }),
});
