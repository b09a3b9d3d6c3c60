import { sql } from "drizzle-orm";
import { index, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { ApprovalStatus, StepUsingSecrets } from "@/lib/inbox/approvals";
import type { JsonObject } from "@/lib/json";
import type { ReviewRequest } from "@/lib/steps/human/review";
import { belongsTo, createdAt, instant, jsonText, ownWorkspaceOnly } from "./columns";
import { runs } from "./runs";

/** A Human Review's question, and then its answer. It can be answered only while its run is parked. */
export const reviews = pgTable(
  "reviews",
  {
    workspaceId: uuid().notNull(),
    id: uuid().notNull(),
    runId: uuid().notNull(),
    position: text().notNull(),
    /** Null: any member may answer. */
    assigneeId: uuid(),
    request: jsonText<ReviewRequest>().notNull(),
    answer: jsonText<JsonObject>(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    belongsTo("reviews_run", table, runs, [table.runId, runs.id]),
    uniqueIndex("reviews_by_position").on(table.workspaceId, table.runId, table.position),
    index("reviews_open")
      .on(table.workspaceId, table.id)
      .where(sql`answer is null`),
    ownWorkspaceOnly(),
  ],
);

/** A connection's request to use secrets in one test, filed by the run that was refused them. */
export const approvals = pgTable(
  "approvals",
  {
    workspaceId: uuid().notNull(),
    id: uuid().notNull(),
    runId: uuid().notNull(),
    connectionId: uuid().notNull(),
    /** A hash of all that the approval is bound to: the input, the mode, and every revision that can run. */
    binding: text().notNull(),
    steps: jsonText<StepUsingSecrets[]>().notNull(),
    status: text().$type<ApprovalStatus>().notNull(),
    decidedBy: text(),
    usedByRunId: uuid(),
    expiresAt: instant().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    belongsTo("approvals_run", table, runs, [table.runId, runs.id]),
    index("approvals_by_run").on(table.workspaceId, table.runId),
    index("approvals_by_connection").on(table.connectionId, table.expiresAt),
    ownWorkspaceOnly(),
  ],
);
