import { integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Actor } from "@/lib/activity/entry";
import type { FormDefinition } from "@/lib/journeys/model/definition";
import { belongsTo, createdAt, instant, jsonText, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

export const forms = pgTable(
  "forms",
  {
    workspaceId: workspaceId(),
    id: uuid().notNull(),
    name: text().notNull(),
    revision: integer().notNull(),
    pages: integer().notNull(),
    fields: integer().notNull(),
    createdAt: createdAt(),
    updatedAt: createdAt(),
    /** A deleted form keeps its rows, so that results can still name what they tested. */
    deletedAt: instant(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.id] }), ownWorkspaceOnly()],
);

export const formRevisions = pgTable(
  "form_revisions",
  {
    workspaceId: uuid().notNull(),
    formId: uuid().notNull(),
    revision: integer().notNull(),
    /** `ssId` on the wire. */
    id: uuid().notNull(),
    definition: jsonText<FormDefinition>().notNull(),
    fingerprint: text().notNull(),
    author: jsonText<Actor>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.formId, table.revision] }),
    belongsTo("form_revisions_form", table, forms, [table.formId, forms.id]),
    ownWorkspaceOnly(),
  ],
);
