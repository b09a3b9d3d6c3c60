import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import { type Rankings, readOtherRankings, readTestRankings } from "@/lib/insights/reviews/figures";
import { type View, viewOf } from "@/lib/insights/view";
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
    const apart = <Half>(read: (view: View) => Promise<Half>) =>
      inWorkspace(caller.workspace.id, async (tx) => read(await viewOf(tx, caller, input)));
    const [tests, others] = await Promise.all([apart(readTestRankings), apart(readOtherRankings)]);
    return { rankings: { ...tests, ...others } };
  },
});
