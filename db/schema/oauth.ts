// A client and its grant belong to no one workspace, so these have no policy and no workspace's query can read them.
import { boolean, index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, instant } from "./columns";

export const oauthClients = pgTable(
  "oauth_clients",
  {
    /** One that registration made, or the address of the client's metadata document. */
    id: text().primaryKey(),
    name: text().notNull(),
    redirectUris: text().array().notNull(),
    /** Null for a public client. */
    secretHash: text(),
    /** Whether anyone has ever let it in. */
    approved: boolean().notNull().default(false),
    expiresAt: instant().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.approved, table.expiresAt)],
).enableRLS();

/** Codes and refresh tokens: each buys tokens once. A spent one is kept until it expires, to notice a second use. */
export const oauthVouchers = pgTable(
  "oauth_vouchers",
  {
    hash: text().primaryKey(),
    type: text().$type<"code" | "refresh">().notNull(),
    grantId: uuid().notNull(),
    clientId: text()
      .notNull()
      .references(() => oauthClients.id, { onDelete: "cascade" }),
    redirectUri: text(),
    codeChallenge: text(),
    spentAt: instant(),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.grantId), index().on(table.clientId), index().on(table.expiresAt)],
).enableRLS();
