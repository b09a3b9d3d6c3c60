import { z } from "zod";
import { qualityReviews } from "@/db/schema/meetings";
import { type Figures, readFigures, refreshTests, type ReviewQuestion } from "@/lib/insights/reviews/figures";
import { findReview, isReview } from "@/lib/insights/reviews/find";
import { viewOfSaved } from "@/lib/insights/view";
import { mayReadStores } from "@/lib/runs/hidden-data";
import { defineQuery } from "../define";
import { described, presentReview, reviewId, reviewSchema } from "./reviews";

export const getQualityReview = defineQuery({
  name: "get_quality_review",
  toolset: "admin",
  title: "Read a quality review",
  description: "Returns a saved review with all of its figures. list_quality_decisions gives its decisions.",
  permission: "read",
  input: { reviewId },
  output: reviewSchema.extend({
    question: described<ReviewQuestion>("Its period and filters, as create_quality_review took them."),
    frozen: z.boolean().describe("False where the frozen figures hold what you may not see: these are counted afresh."),
    figures: described<Figures>(
      "As get_test_trends, get_test_changes, get_trend_marks and get_trend_rankings give them.",
    ),
  }),
  async handle({ tx, caller }, input) {
    const review = await findReview(tx, caller, input.reviewId);
    // Failures' messages can quote a Data Store.
    const mayRead = review.seesAll && mayReadStores(caller);
    const [saved] = mayRead
      ? await tx.select({ figures: qualityReviews.figures }).from(qualityReviews).where(isReview(caller, review.id))
      : [];
    if (saved) await refreshTests({ tx, seat: caller }, saved.figures);
    const figures = saved?.figures ?? (await readFigures(await viewOfSaved(tx, caller, review.question)));
    return { ...presentReview(caller, review), question: review.question, frozen: saved !== undefined, figures };
  },
});
