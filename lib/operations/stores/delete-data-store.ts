import { z } from "zod";
import { dataStores } from "@/db/schema/stores";
import { storeName } from "@/lib/stores/fields";
import { findStore, isStore, storeTarget } from "@/lib/stores/rows";
import { defineChange } from "../define";

export const deleteDataStore = defineChange({
  name: "delete_data_store",
  toolset: "admin",
  title: "Delete a Data Store",
  description:
    "Deletes a Data Store and all its rows for good. Steps that use it fail from then on: list_workflows_using names their workflows.",
  permission: "administer",
  action: "data_stores.deleted",
  destructive: true,
  input: { name: storeName },
  output: z.object({ name: z.string() }),
  async handle({ tx, caller }, { name }) {
    await tx.delete(dataStores).where(isStore(await findStore(tx, caller.workspace.id, name)));
    return { result: { name }, entry: { summary: `deleted the Data Store “${name}”`, target: storeTarget(name) } };
  },
});
