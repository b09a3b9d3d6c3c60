import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, pgPolicy, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { DataStoreLevel, Level, Role } from "@/lib/access/levels";
import { createdAt, ownWorkspaceOnly } from "./columns";

export const users = pgTable(
  "users",
  {
    id: uuid().primaryKey().defaultRandom(),
    email: text().notNull().unique(),
    /** False for an account made from a link that an admin handed over: the admin may have used it themselves. */
    emailConfirmed: boolean().notNull().default(false),
    name: text().notNull(),
    /** A session that carries another number has been signed out. */
    sessionVersion: integer().notNull().default(1),
    createdAt: createdAt(),
  },
  () => [
    pgPolicy("fellow_members", {
      for: "select",
      using: sql`exists (select from memberships where user_id = users.id)`,
    }),
  ],
);

/** Apart from `users`, and with no policy, so that no workspace's query can read a hash. */
export const passwords = pgTable("passwords", {
  userId: uuid()
    .primaryKey()
    .references(() => users.id, { onDelete: "cascade" }),
  hash: text().notNull(),
}).enableRLS();

export const workspaces = pgTable(
  "workspaces",
  {
    id: uuid().primaryKey().defaultRandom(),
    name: text().notNull(),
    timeZone: text().notNull().default("UTC"),
    /** It was filled with made-up history, which every page says. */
    sample: boolean().notNull().default(false),
    billableRuns: boolean().notNull().default(false),
    stopped: boolean().notNull().default(false),
    maxConcurrentRuns: integer().notNull().default(20),
    monthlyStepCredits: integer().notNull().default(10_000),
    monthlyAiTokens: bigint({ mode: "number" }).notNull().default(1_000_000),
    requestsPerMinute: integer().notNull().default(600),
    /** A trigger raises it with each change to a workflow, which tells every server that its copies are stale. */
    workflowsVersion: integer().notNull().default(1),
    runRetentionDays: integer().notNull().default(90),
    memberLevel: text().$type<Exclude<Level, "admin">>().notNull().default("full"),
    memberAllowSecrets: boolean().notNull().default(false),
    memberDataStoreData: text().$type<DataStoreLevel>().notNull().default("read"),
    publishGate: boolean().notNull().default(true),
    /** Results from any other branch are work in progress. Null stands for both main and master. */
    mainBranch: text(),
    createdAt: createdAt(),
  },
  () => [ownWorkspaceOnly("id")],
);

export const workspaceId = () =>
  uuid()
    .notNull()
    .references(() => workspaces.id, { onDelete: "cascade" });

export const memberships = pgTable(
  "memberships",
  {
    workspaceId: workspaceId(),
    userId: uuid()
      .notNull()
      .references(() => users.id),
    role: text().$type<Role>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.userId] }), index().on(table.userId), ownWorkspaceOnly()],
);
