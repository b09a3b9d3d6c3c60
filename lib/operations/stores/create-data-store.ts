import { z } from "zod";
import { dataStores } from "@/db/schema/stores";
import { Refusal } from "@/lib/errors";
import { storeName } from "@/lib/stores/fields";
import { storeTarget } from "@/lib/stores/rows";
import { defineChange } from "../define";

export const createDataStore = defineChange({
  name: "create_data_store",
  toolset: "admin",
  title: "Create a Data Store",
  description: "Makes an empty Data Store: JSON values by key, which workflows read and write.",
  permission: "administer",
  action: "data_stores.created",
  input: { name: storeName.describe("What steps call it. It cannot be changed.") },
  output: z.object({ name: z.string() }),
  async handle({ tx, caller }, { name }) {
    const made = await tx
      .insert(dataStores)
      .values({ workspaceId: caller.workspace.id, name })
      .onConflictDoNothing()
      .returning();
    if (made.length === 0)
      throw new Refusal("INVALID_INPUT", `name: There is already a Data Store named “${name}”.`, "Use another name.");
    return { result: { name }, entry: { summary: `created the Data Store “${name}”`, target: storeTarget(name) } };
  },
});
