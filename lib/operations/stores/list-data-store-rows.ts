import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import { keyText, storeName } from "@/lib/stores/fields";
import { findStore, readRows } from "@/lib/stores/rows";
import { defineQuery } from "../define";
import { namePageInput, pageOutput } from "../paging";

export const listDataStoreRows = defineQuery({
  name: "list_data_store_rows",
  toolset: "admin",
  title: "Read a Data Store's rows",
  description: "Lists a Data Store's rows in the order of their keys. A page of large values ends early.",
  permission: "administer",
  input: { store: storeName, prefix: keyText.optional().describe("Only keys that start with this."), ...namePageInput },
  output: pageOutput(z.object({ key: z.string(), value: anyJson, updatedAt: z.string() })),
  async handle({ tx, caller }, { store, prefix, cursor, limit }) {
    const { rows, more } = await readRows(tx, await findStore(tx, caller.workspace.id, store), {
      prefix,
      after: cursor,
      limit,
    });
    return {
      items: rows.map(({ key, value, updatedAt }) => ({ key, value, updatedAt: updatedAt.toISOString() })),
      nextCursor: more ? (rows.at(-1)?.key ?? null) : null,
    };
  },
});
