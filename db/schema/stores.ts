import { customType, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { belongsTo, createdAt, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

/** Ordered by its bytes on every server, which also lets the primary key serve a search by prefix. */
const keyText = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });

export const dataStores = pgTable(
  "data_stores",
  { workspaceId: workspaceId(), name: text().notNull(), createdAt: createdAt() },
  (table) => [primaryKey({ columns: [table.workspaceId, table.name] }), ownWorkspaceOnly()],
);

export const storeRows = pgTable(
  "store_rows",
  {
    workspaceId: uuid().notNull(),
    store: text().notNull(),
    key: keyText().notNull(),
    /** JSON. It may be `null`, which a column that parses JSON would take for no value. */
    json: text().notNull(),
    updatedAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.store, table.key] }),
    belongsTo("store_rows_store", table, dataStores, [table.store, dataStores.name]),
    ownWorkspaceOnly(),
  ],
);
