import { pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { SecretRef } from "@/lib/engine/host";
import type { JsonObject } from "@/lib/json";
import { createdAt, jsonText, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

/** `$secret.NAME` and `$key.NAME`. An integration is a `$key` with a type and settings. */
export const secrets = pgTable(
  "secrets",
  {
    workspaceId: workspaceId(),
    root: text().$type<SecretRef["root"]>().notNull(),
    name: text().notNull(),
    sealed: text().notNull(),
    /** Each is `host` or `host:port`. The value goes nowhere else. */
    hosts: text().array().notNull(),
    type: text(),
    /** An integration's address and options. They are shown to admins, so they hold no secret. */
    settings: jsonText<JsonObject>(),
    createdAt: createdAt(),
    updatedAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.root, table.name] }), ownWorkspaceOnly()],
);
