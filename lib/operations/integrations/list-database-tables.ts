import { z } from "zod";
import { defineTask } from "../define";
import { pageOf } from "../paging";
import { remoteList, remoteListInput, remoteListOutput } from "./remote-list";

const tool = "list_database_tables";

const table = z.object({
  name: z.string().describe("With its schema, and quoted where SQL needs that."),
  kind: z.enum(["table", "view"]),
  columns: z.array(z.object({ name: z.string(), type: z.string(), nullable: z.boolean(), primaryKey: z.boolean() })),
});

export const listDatabaseTables = defineTask({
  name: tool,
  toolset: "workflows",
  title: "List a database's tables",
  description:
    "Lists the tables and views that a PostgreSQL integration (from list_integrations) may use, with their columns, by name. It reads no rows and costs nothing, but it uses the credential, so the connection must be allowed to use secrets. Check `status`.",
  permission: "test",
  action: null,
  callsOut: true,
  input: remoteListInput,
  output: remoteListOutput(table),
  handle: ({ caller }, { integration, search, cursor = "", limit }) =>
    remoteList<z.infer<typeof table>>(
      caller,
      { tool, driver: "postgres.tables", params: { integration, search, after: cursor, limit: limit + 1 } },
      (tables) => pageOf(caller, tables, limit, ({ name }) => name),
    ),
});
