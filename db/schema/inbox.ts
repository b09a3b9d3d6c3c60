import { sql } from "drizzle-orm";
import { foreignKey, index, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { JsonObject } from "@/lib/json";
import type { ReviewRequest } from "@/lib/steps/human/review";
import { createdAt, jsonText, ownWorkspaceOnly } from "./columns";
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
    foreignKey({
      name: "reviews_run",
      columns: [table.workspaceId, table.runId],
      foreignColumns: [runs.workspaceId, runs.id],
    }).onDelete("cascade"),
    uniqueIndex("reviews_by_position").on(table.workspaceId, table.runId, table.position),
    index("reviews_open")
      .on(table.workspaceId, table.id)
      .where(sql`answer is null`),
    ownWorkspaceOnly(),
  ],
);
