import { sql } from "drizzle-orm";
import { index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Actor, Door, Reason, Target } from "@/lib/activity/entry";
import type { JsonObject } from "@/lib/json";
import { createdAt, jsonText, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

/** Append-only. Names are copied in, so that an entry still reads after what it names has gone. */
export const activity = pgTable(
  "activity",
  {
    workspaceId: workspaceId(),
    /** A version 7 UUID, so that its order is that of time. */
    id: uuid().notNull(),
    at: createdAt(),
    action: text().notNull(),
    outcome: text().$type<"ok" | "refused">().notNull(),
    count: integer().notNull(),
    userId: uuid().notNull(),
    connectionId: uuid(),
    actor: jsonText<Actor>().notNull(),
    door: text().$type<Door>().notNull(),
    address: text(),
    tool: text(),
    summary: jsonText<string>().notNull(),
    target: jsonText<Target>(),
    before: jsonText<JsonObject>(),
    after: jsonText<JsonObject>(),
    error: jsonText<Reason>(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    index("activity_by_action").on(table.workspaceId, table.action, table.id),
    index("activity_by_user").on(table.workspaceId, table.userId, table.id),
    index("activity_by_connection").on(table.connectionId, table.id),
    index("activity_refused_by_connection")
      .on(table.connectionId, table.id)
      .where(sql`outcome = 'refused'`),
    index("activity_refused")
      .on(table.workspaceId, table.id)
      .where(sql`outcome = 'refused'`),
    ownWorkspaceOnly(),
  ],
);
