import { z } from "zod";
import { DATA_STORE_LEVELS, LEVELS, ROLES } from "@/lib/access/levels";
import { effectiveLevel } from "@/lib/access/permissions";
import { defineTask } from "../define";
import { pageInput, pageOf, pageOutput } from "../paging";

export const listTeams = defineTask({
  name: "list_teams",
  toolset: "workflows",
  title: "List workspaces",
  description:
    "Lists the workspaces that this connection reaches, each with its teamId and what the connection may do there.",
  permission: "read",
  spansWorkspaces: true,
  action: null,
  input: pageInput,
  output: pageOutput(
    z.object({
      teamId: z.string(),
      name: z.string(),
      timeZone: z.string(),
      role: z.enum(ROLES),
      billableRuns: z.boolean().describe('While false, connections can test only with writeMode "preview".'),
      stopped: z.boolean().describe("An admin has stopped all runs from connections."),
      connection: z
        .object({
          name: z.string(),
          level: z.enum(LEVELS),
          allowSecrets: z.boolean(),
          dataStoreData: z.enum(DATA_STORE_LEVELS),
        })
        .nullable(),
    }),
  ),
  async handle({ caller, seats }, { cursor = "", limit }) {
    const items = seats
      .map(({ workspace: { id, name, timeZone, billableRuns, stopped }, role, connection }) => ({
        teamId: id,
        name,
        timeZone,
        role,
        billableRuns,
        stopped,
        connection: connection && {
          name: connection.name,
          level: effectiveLevel(connection.level, role),
          allowSecrets: connection.allowSecrets,
          dataStoreData: connection.dataStoreData,
        },
      }))
      .filter(({ teamId }) => teamId > cursor)
      .sort((a, b) => (a.teamId < b.teamId ? -1 : 1));
    return pageOf(caller, items, limit, (item) => item.teamId);
  },
});
