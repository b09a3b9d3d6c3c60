import { z } from "zod";
import { qualityReviews } from "@/db/schema/meetings";
import { requirePermission } from "@/lib/access/permissions";
import { findReview, isReview, reviewTarget } from "@/lib/insights/reviews/find";
import { defineChange } from "../define";
import { reviewId } from "./reviews";

export const deleteQualityReview = defineChange({
  name: "delete_quality_review",
  toolset: "admin",
  title: "Delete a quality review",
  description: "Deletes a saved review and its decisions for good. Its author or an admin can.",
  permission: "answer",
  action: "quality_reviews.deleted",
  destructive: true,
  input: { reviewId },
  output: z.object({ reviewId: z.string() }),
  async handle({ tx, caller }, input) {
    const review = await findReview(tx, caller, input.reviewId);
    if (review.authorId !== caller.user.id) requirePermission(caller, "administer", "Deleting another person's review");
    await tx.delete(qualityReviews).where(isReview(caller, review.id));
    return {
      result: { reviewId: review.id },
      entry: { summary: `deleted the quality review “${review.title}”`, target: reviewTarget(review) },
    };
  },
});
