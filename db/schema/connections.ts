import { sql } from "drizzle-orm";
import { boolean, index, integer, pgPolicy, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { ConnectionKind, DataStoreLevel, Level } from "@/lib/access/levels";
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
    kind: text().$type<ConnectionKind>().notNull().default("token"),
    name: text().notNull(),
    /** An OAuth client's name when it was approved. Renaming the connection leaves it. */
    clientName: text(),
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

/** A workspace may add a credential for one of its own grants, and can read none. */
const addsToOwnGrant = (table: string) =>
  pgPolicy("own_grant", {
    for: "insert",
    withCheck: sql.raw(`exists (select from connections where grant_id = ${table}.grant_id)`),
  });

export const tokens = pgTable(
  "tokens",
  { hash: text().primaryKey(), grantId: uuid().notNull(), expiresAt: instant() },
  (table) => [index().on(table.grantId), addsToOwnGrant("tokens")],
);

/** Unlogged, so that counting a request waits for no disk. A database crash only starts the minute again. */
export const requestWindows = pgTable("request_windows", {
  grantId: uuid().primaryKey(),
  startedAt: createdAt(),
  requests: integer().notNull().default(1),
}).enableRLS();

/** An API key's signing secret. Checking a signature needs the secret itself, so it is sealed rather than hashed. */
export const signingKeys = pgTable("signing_keys", { grantId: uuid().primaryKey(), sealed: text().notNull() }, () => [
  addsToOwnGrant("signing_keys"),
]);

/** Signatures that have been accepted, for as long as their time would pass again. */
export const usedSignatures = pgTable("used_signatures", {
  signature: text().primaryKey(),
  expiresAt: instant().notNull(),
}).enableRLS();

/** Counts of what is limited before there is a connection to count it against. */
export const throttles = pgTable("throttles", {
  key: text().primaryKey(),
  attempts: integer().notNull().default(1),
  expiresAt: instant().notNull(),
}).enableRLS();
