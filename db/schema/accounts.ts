import { index, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import type { Role } from "@/lib/access/levels";
import { createdAt, instant, ownWorkspaceOnly } from "./columns";
import { users, workspaceId } from "./tenants";

const userId = () =>
  uuid()
    .notNull()
    .references(() => users.id, { onDelete: "cascade" });

/** Open invitations only: one that is accepted, revoked or replaced is deleted, and the log tells of it. */
export const invitations = pgTable(
  "invitations",
  {
    workspaceId: workspaceId(),
    id: uuid().notNull(),
    email: text().notNull(),
    role: text().$type<Exclude<Role, "owner">>().notNull(),
    /** Of the link that the inviter is shown. */
    hash: text().notNull().unique(),
    /** Of the link that goes by email alone. Only that one shows that its holder owns the address. */
    mailedHash: text().unique(),
    inviterId: userId(),
    /** The connection that the inviter acted through. */
    connectionId: uuid(),
    expiresAt: instant().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    unique().on(table.email, table.workspaceId),
    ownWorkspaceOnly(),
  ],
);

/** Who a person is to a single sign-on provider. An address can pass to someone else; a subject cannot. */
export const identities = pgTable(
  "identities",
  { issuer: text().notNull(), subject: text().notNull(), userId: userId(), createdAt: createdAt() },
  (table) => [primaryKey({ columns: [table.issuer, table.subject] }), unique().on(table.userId, table.issuer)],
).enableRLS();

export const passwordResets = pgTable(
  "password_resets",
  { hash: text().primaryKey(), userId: userId(), expiresAt: instant().notNull() },
  (table) => [index().on(table.userId)],
).enableRLS();
