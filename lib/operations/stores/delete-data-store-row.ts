import { z } from "zod";
import { rowKey, storeName } from "@/lib/stores/fields";
import { deleteRow, findStore, storeTarget } from "@/lib/stores/rows";
import { defineChange } from "../define";

export const deleteDataStoreRow = defineChange({
  name: "delete_data_store_row",
  toolset: "admin",
  title: "Delete a Data Store's row",
  description: "Deletes one row for good (key from list_data_store_rows), and says whether it was there.",
  permission: "administer",
  action: "data_stores.row_deleted",
  destructive: true,
  input: { store: storeName, key: rowKey },
  output: z.object({ key: z.string(), deleted: z.boolean() }),
  async handle({ tx, caller }, { store, key }) {
    const deleted = await deleteRow(tx, await findStore(tx, caller.workspace.id, store), key);
    const summary = `deleted the row “${key}” from the Data Store “${store}”`;
    return { result: { key, deleted }, entry: deleted ? { summary, target: storeTarget(store) } : null };
  },
});
