import { boolean, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Actor } from "@/lib/activity/entry";
import type { Definition } from "@/lib/engine/definition";
import { belongsTo, createdAt, instant, jsonText, ownWorkspaceOnly } from "./columns";
import { users, workspaceId } from "./tenants";

export const workflows = pgTable(
  "workflows",
  {
    workspaceId: workspaceId(),
    id: uuid().notNull(),
    name: text().notNull(),
    revision: integer().notNull(),
    liveRevision: integer(),
    /** The newest revision starts on a chat message. Kept here so that a list reads no definition. */
    isChat: boolean().notNull().default(false),
    authorId: uuid()
      .notNull()
      .references(() => users.id),
    private: boolean().notNull().default(false),
    createdAt: createdAt(),
    updatedAt: createdAt(),
    /** A deleted workflow keeps its rows, so that its runs can still be read. */
    deletedAt: instant(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.id] }), ownWorkspaceOnly()],
);

export const revisions = pgTable(
  "revisions",
  {
    workspaceId: uuid().notNull(),
    workflowId: uuid().notNull(),
    revision: integer().notNull(),
    definition: jsonText<Definition>().notNull(),
    /** What the definition needs of the workspace, each as `type:name`, so that a look-up compiles nothing. */
    uses: text().array().notNull().default([]),
    label: text(),
    author: jsonText<Actor>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.workflowId, table.revision] }),
    belongsTo("revisions_workflow", table, workflows, [table.workflowId, workflows.id]),
    ownWorkspaceOnly(),
  ],
);
