import { and, desc, eq, gte, lt, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { qualityDecisions, qualityReviews } from "@/db/schema/meetings";
import type { Seat } from "@/lib/access/seat";
import { today } from "@/lib/days";
import { notFound } from "@/lib/errors";
import { reviewBefore } from "./find";
import { standingSchema, standingsOf } from "./standing";

export const DECISION_STATUSES = ["open", "done", "dropped"] as const;
export type DecisionStatus = (typeof DECISION_STATUSES)[number];

export const decisionSchema = z.object({
  decisionId: z.string(),
  reviewId: z.string(),
  reviewTitle: z.string(),
  text: z.string(),
  owner: z.string(),
  dueOn: z.string(),
  status: z.enum(DECISION_STATUSES),
  overdue: z.boolean(),
  note: z.string().nullable().describe("What became of it."),
  decidedAt: z.string(),
  closedAt: z.string().nullable(),
  test: standingSchema.nullable().describe("The test that it is about, if any, and how that has done since."),
});
export type Decision = z.infer<typeof decisionSchema>;

export const isOpen = eq(qualityDecisions.status, "open");

/** Newest first. */
export async function readDecisions(tx: Transaction, seat: Seat, which: SQL | undefined, limit: number) {
  const { id: decisionId, reviewId, text, owner, dueOn, status, note, testId, createdAt, closedAt } = qualityDecisions;
  const own = { decisionId, reviewId, text, owner, dueOn, status, note, testId, createdAt, closedAt };
  const rows = await tx
    .select({ ...own, reviewTitle: qualityReviews.title })
    .from(qualityDecisions)
    .innerJoin(qualityReviews, and(eq(qualityReviews.workspaceId, seat.workspace.id), eq(qualityReviews.id, reviewId)))
    .where(and(eq(qualityDecisions.workspaceId, seat.workspace.id), which))
    .orderBy(desc(decisionId))
    .limit(limit);
  const standings = await standingsOf(tx, seat, rows);
  const now = today(seat.workspace.timeZone);
  return rows.map(({ testId: _testId, createdAt, closedAt, ...decision }): Decision => ({
    ...decision,
    overdue: decision.status === "open" && decision.dueOn < now,
    decidedAt: createdAt.toISOString(),
    closedAt: closedAt?.toISOString() ?? null,
    test: standings.get(decision.decisionId) ?? null,
  }));
}

export async function findDecision(tx: Transaction, seat: Seat, decisionId: string) {
  const [decision] = await readDecisions(tx, seat, eq(qualityDecisions.id, decisionId), 1);
  if (!decision) throw notFound("decision", decisionId, "list_quality_decisions");
  return decision;
}

/**
 * What a review opens with: all that the one before it decided, and older decisions that were still open by then.
 * One that was closed between the two, or in that meeting, is so heard of once more.
 */
export async function carriedInto(tx: Transaction, seat: Seat, reviewId: string) {
  const previous = await reviewBefore(tx, seat, reviewId);
  if (!previous) return sql`false`;
  return and(lt(qualityDecisions.reviewId, reviewId), or(isOpen, gte(qualityDecisions.closedAt, previous.createdAt)));
}
