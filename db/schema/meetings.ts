import { date, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { DecisionStatus } from "@/lib/insights/reviews/decisions";
import type { Figures, Headline, ReviewQuestion } from "@/lib/insights/reviews/figures";
import type { Delivery, Destinations } from "@/lib/insights/reviews/send";
import { belongsTo, createdAt, hashKey, instant, jsonText, ownWorkspaceOnly } from "./columns";
import { users, workspaceId } from "./tenants";

/** A period's figures as they stood when a team met over them. */
export const qualityReviews = pgTable(
  "quality_reviews",
  {
    workspaceId: workspaceId(),
    id: uuid().notNull(),
    title: text().notNull(),
    question: jsonText<ReviewQuestion>().notNull(),
    headline: jsonText<Headline>().notNull(),
    figures: jsonText<Figures>().notNull(),
    /** The workflows that the figures may tell of. They are shown only to those who see all of these. */
    workflowIds: uuid().array().notNull(),
    authorId: uuid().notNull(),
    authorName: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.id] }), ownWorkspaceOnly()],
);

export const qualityDecisions = pgTable(
  "quality_decisions",
  {
    workspaceId: uuid().notNull(),
    id: uuid().notNull(),
    reviewId: uuid().notNull(),
    text: text().notNull(),
    owner: text().notNull(),
    dueOn: date().notNull(),
    testId: hashKey(),
    status: text().$type<DecisionStatus>().notNull().default("open"),
    note: text(),
    closedAt: instant(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    belongsTo("quality_decisions_review", table, qualityReviews, [table.reviewId, qualityReviews.id]),
    index("quality_decisions_by_review").on(table.workspaceId, table.reviewId),
    ownWorkspaceOnly(),
  ],
);

export const weeklySummaries = pgTable(
  "weekly_summaries",
  {
    workspaceId: workspaceId().primaryKey(),
    /** The admin who last saved it. It goes out on their authority. */
    userId: uuid()
      .notNull()
      .references(() => users.id),
    /** 1 is Monday. */
    weekday: integer().notNull(),
    hour: integer().notNull(),
    destinations: jsonText<Destinations>().notNull(),
    /** The worker that moves this on is the one that sends. */
    nextAt: instant().notNull(),
    lastDelivery: jsonText<Delivery>(),
  },
  () => [ownWorkspaceOnly()],
);
