import { and, desc, eq, lt, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { qualityReviews } from "@/db/schema/meetings";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import { notFound } from "@/lib/errors";
import { visibleTo } from "@/lib/workflows/find";

/** A review without its figures, which are large. */
export function selectReviews(tx: Transaction, seat: Seat) {
  const { id, title, question, headline, authorId, authorName, createdAt } = qualityReviews;
  const visible = tx.select({ id: workflows.id }).from(workflows).where(visibleTo(seat));
  // A workflow may have become private since, and a connection may have its own list of them.
  const seesAll = sql<boolean>`not exists (select unnest(${qualityReviews.workflowIds}) except ${visible})`;
  return tx.select({ id, title, question, headline, authorId, authorName, createdAt, seesAll }).from(qualityReviews);
}

export type Review = Awaited<ReturnType<typeof selectReviews>>[number];

export const reviewsOf = ({ workspace }: Seat) => eq(qualityReviews.workspaceId, workspace.id);

export const isReview = (seat: Seat, reviewId: string) => and(reviewsOf(seat), eq(qualityReviews.id, reviewId));

export async function findReview(tx: Transaction, seat: Seat, reviewId: string) {
  const [review] = await selectReviews(tx, seat).where(isReview(seat, reviewId));
  if (!review) throw notFound("quality review", reviewId, "list_quality_reviews");
  return review;
}

export async function reviewBefore(tx: Transaction, seat: Seat, reviewId: string) {
  const [previous] = await selectReviews(tx, seat)
    .where(and(reviewsOf(seat), lt(qualityReviews.id, reviewId)))
    .orderBy(desc(qualityReviews.id))
    .limit(1);
  return previous;
}

export const reviewTarget = ({ id, title }: Pick<Review, "id" | "title">) => ({
  type: "quality_review",
  id,
  name: title,
});
