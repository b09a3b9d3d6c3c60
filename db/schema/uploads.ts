import { pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { createdAt, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

/** The reports of outside results that have been counted. The files themselves are not kept. */
export const uploads = pgTable(
  "uploads",
  {
    workspaceId: workspaceId(),
    id: uuid().notNull(),
    /** A hash of the query and the content. */
    fingerprint: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    uniqueIndex("uploads_once").on(table.workspaceId, table.fingerprint),
    ownWorkspaceOnly(),
  ],
);
