import { sql } from "drizzle-orm";
import { boolean, index, integer, pgPolicy, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { DataStoreLevel, Level } from "@/lib/access/levels";
import { createdAt, instant, ownWorkspaceOnly } from "./columns";
import { users, workspaceId } from "./tenants";

/** What a client may do in one workspace. A grant that spans workspaces has a row in each, for its admins to govern. */
export const connections = pgTable(
  "connections",
  {
    workspaceId: workspaceId(),
    id: uuid().notNull(),
    grantId: uuid().notNull(),
    userId: uuid()
      .notNull()
      .references(() => users.id),
    name: text().notNull(),
    level: text().$type<Level>().notNull(),
    allowSecrets: boolean().notNull(),
    dataStoreData: text().$type<DataStoreLevel>().notNull(),
    /** Null: every workflow that its owner sees. */
    workflowIds: uuid().array(),
    responseBytes: integer().notNull(),
    expiresAt: instant(),
    revokedAt: instant(),
    lastUsedAt: instant(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.id] }), index().on(table.grantId), ownWorkspaceOnly()],
);

/** A workspace may add a token for one of its own grants, and can read none. */
export const tokens = pgTable(
  "tokens",
  { hash: text().primaryKey(), grantId: uuid().notNull(), expiresAt: instant() },
  () => [
    pgPolicy("own_grant", {
      for: "insert",
      withCheck: sql`exists (select from connections where grant_id = tokens.grant_id)`,
    }),
  ],
);

/** Unlogged, so that counting a request waits for no disk. A database crash only starts the minute again. */
export const requestWindows = pgTable("request_windows", {
  grantId: uuid().primaryKey(),
  startedAt: createdAt(),
  requests: integer().notNull().default(1),
}).enableRLS();
