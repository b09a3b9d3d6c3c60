import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { dataStores } from "@/db/schema/stores";
import { defineQuery } from "../define";
import { after, namePageInput, pageOf, pageOutput } from "../paging";

export const listDataStores = defineQuery({
  name: "list_data_stores",
  toolset: "workflows",
  title: "List Data Stores",
  description:
    "Lists the names of the workspace's Data Stores, for the store param of store/get, store/query, store/put and store/delete. Only an admin can add one.",
  permission: "read",
  input: namePageInput,
  output: pageOutput(z.object({ name: z.string(), createdAt: z.string() })),
  async handle({ tx, caller }, { cursor, limit }) {
    const rows = await tx
      .select()
      .from(dataStores)
      .where(and(eq(dataStores.workspaceId, caller.workspace.id), after(dataStores.name, cursor)))
      .orderBy(dataStores.name)
      .limit(limit + 1);
    const items = rows.map(({ name, createdAt }) => ({ name, createdAt: createdAt.toISOString() }));
    return pageOf(caller, items, limit, (item) => item.name);
  },
});
