// What the operations on quality reviews and their decisions share.
import { z } from "zod";
import type { Seat } from "@/lib/access/seat";
import { linkTo } from "@/lib/config";
import * as fields from "@/lib/fields";
import { headlineSchema } from "@/lib/insights/reviews/figures";
import type { Review } from "@/lib/insights/reviews/find";
import { LIMITS } from "@/lib/limits";
import { pagesOf } from "@/lib/links";

export const reviewId = fields.id("From list_quality_reviews or create_quality_review.");

export const decisionInput = {
  text: fields.plainText(LIMITS.decisionChars).describe("What will be done."),
  owner: fields.name.describe("The person or team that will do it."),
  dueOn: fields.day,
};

export const reviewSchema = z.object({
  reviewId: z.string(),
  title: z.string(),
  from: z.string(),
  to: z.string(),
  headline: headlineSchema.nullable().describe("As frozen. Null where it covers a workflow that you do not see."),
  authorId: z.string(),
  authorName: z.string(),
  frozenAt: z.string(),
  url: z.string(),
});

export const presentReview = (seat: Seat, review: Review): z.infer<typeof reviewSchema> => ({
  reviewId: review.id,
  title: review.title,
  from: review.question.from,
  to: review.question.to,
  headline: review.seesAll ? review.headline : null,
  authorId: review.authorId,
  authorName: review.authorName,
  frozenAt: review.createdAt.toISOString(),
  url: linkTo(pagesOf(seat.workspace.id).qualityReview(review.id)),
});

/** For the dashboard's own reads, whose parts are each described by the tool that gives that part. */
export const described = <Value>(description: string) => z.custom<Value>().meta({ type: "object", description });
