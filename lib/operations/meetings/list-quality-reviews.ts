import { and, desc } from "drizzle-orm";
import { qualityReviews } from "@/db/schema/meetings";
import { reviewsOf, selectReviews } from "@/lib/insights/reviews/find";
import { defineQuery } from "../define";
import { olderThan, pageInput, pageOf, pageOutput } from "../paging";
import { presentReview, reviewSchema } from "./reviews";

export const listQualityReviews = defineQuery({
  name: "list_quality_reviews",
  toolset: "insights",
  title: "List quality reviews",
  description: "Lists the saved reviews of test trends, newest first, each with its frozen headline figures.",
  permission: "read",
  input: pageInput,
  output: pageOutput(reviewSchema),
  async handle({ tx, caller }, { cursor, limit }) {
    const rows = await selectReviews(tx, caller)
      .where(and(reviewsOf(caller), olderThan(qualityReviews.id, cursor)))
      .orderBy(desc(qualityReviews.id))
      .limit(limit + 1);
    const items = rows.map((row) => presentReview(caller, row));
    return pageOf(caller, items, limit, (item) => item.reviewId);
  },
});
