import { sql } from "drizzle-orm";
import { boolean, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import type { Provider } from "@/lib/models/providers";
import { createdAt, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

export const models = pgTable(
  "models",
  {
    workspaceId: workspaceId(),
    name: text().notNull(),
    provider: text().$type<Provider>().notNull(),
    modelId: text().notNull(),
    baseUrl: text().notNull(),
    /** The API key. Null for a server that asks for none. */
    sealed: text(),
    isDefault: boolean().notNull(),
    updatedAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.name] }),
    uniqueIndex("models_one_default")
      .on(table.workspaceId)
      .where(sql`${table.isDefault}`),
    ownWorkspaceOnly(),
  ],
);
