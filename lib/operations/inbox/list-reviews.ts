import { desc } from "drizzle-orm";
import { z } from "zod";
import { reviews } from "@/db/schema/inbox";
import { actorSchema } from "@/lib/activity/entry";
import { openReviews } from "@/lib/inbox/reviews";
import { reviewRequest } from "@/lib/steps/human/review";
import { defineQuery } from "../define";
import { olderThan, pageInput, pageOf, pageOutput } from "../paging";

export const listReviews = defineQuery({
  name: "list_reviews",
  toolset: "admin",
  title: "List reviews",
  description: "Lists the Human Reviews that wait for an answer that you may give, newest first.",
  permission: "answer",
  input: pageInput,
  output: pageOutput(
    z.object({
      reviewId: z.string(),
      executionId: z.string(),
      workflowId: z.string(),
      workflowName: z.string(),
      startedBy: actorSchema,
      askedAt: z.string(),
      ...reviewRequest.shape,
    }),
  ),
  async handle({ tx, caller }, { cursor, limit }) {
    const rows = await openReviews(tx, caller, olderThan(reviews.id, cursor))
      .orderBy(desc(reviews.id))
      .limit(limit + 1);
    const items = rows.map(({ review, ...run }) => ({
      reviewId: review.id,
      executionId: review.runId,
      ...run,
      askedAt: review.createdAt.toISOString(),
      ...review.request,
    }));
    return pageOf(caller, items, limit, (item) => item.reviewId);
  },
});
