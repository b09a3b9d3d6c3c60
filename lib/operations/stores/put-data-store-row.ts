import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import { Refusal } from "@/lib/errors";
import { rowKey, storeName } from "@/lib/stores/fields";
import { findStore, putRow, storeTarget } from "@/lib/stores/rows";
import { defineChange } from "../define";

export const putDataStoreRow = defineChange({
  name: "put_data_store_row",
  toolset: "admin",
  title: "Write a Data Store's row",
  description: "Stores any JSON under a key, replacing what was there.",
  permission: "administer",
  action: "data_stores.row_set",
  destructive: true,
  input: {
    store: storeName,
    key: rowKey,
    value: anyJson,
    replace: z.boolean().default(true).describe("False refuses a key that is taken."),
  },
  output: z.object({ key: z.string(), created: z.boolean() }),
  async handle({ tx, caller }, { store, key, value, replace }) {
    const created = await putRow(tx, await findStore(tx, caller.workspace.id, store, { hold: true }), key, value);
    // The refusal undoes the transaction.
    if (!created && !replace)
      throw new Refusal(
        "INVALID_INPUT",
        "key: There is already a row with this key.",
        "Edit that row, or use another key.",
      );
    // The log is kept for good, so it holds no value that someone may later need to delete.
    const summary = `${created ? "added" : "changed"} the row “${key}” in the Data Store “${store}”`;
    return { result: { key, created }, entry: { summary, target: storeTarget(store) } };
  },
});
