import { z } from "zod";
import { defaultDataStoreLevel, requireGrantable } from "@/lib/access/grants";
import { LEVEL_DETAILS } from "@/lib/access/levels";
import { issueToken } from "@/lib/access/tokens";
import { linkTo } from "@/lib/config";
import { LIMITS } from "@/lib/limits";
import { defineChange } from "../define";
import { connectionSettings, connectionTarget, requireWorkflows, settingsOf } from "./connections";

export const createConnection = defineChange({
  name: "create_connection",
  toolset: "admin",
  title: "Create a connection",
  description:
    "Makes a connection that you own, and returns its token. The token is shown this once. It may do what both its level and your current role allow.",
  permission: "connect",
  action: "connections.created",
  input: connectionSettings.partial().required({ name: true, level: true }).shape,
  output: z.object({ connectionId: z.string(), token: z.string(), mcpUrl: z.string() }),
  async handle({ tx, caller }, { name, level, ...input }) {
    const connection = {
      name,
      level,
      allowSecrets: input.allowSecrets ?? false,
      dataStoreData: input.dataStoreData ?? defaultDataStoreLevel(caller, level),
      workflowIds: input.workflowIds ?? null,
      responseBytes: input.responseBytes ?? LIMITS.defaultResponseBytes,
      expiresAt: input.expiresAt ? new Date(input.expiresAt) : null,
    };
    requireGrantable(caller, connection);
    await requireWorkflows(tx, caller, connection.workflowIds);
    const issued = await issueToken(tx, { ...connection, workspaceId: caller.workspace.id, userId: caller.user.id });
    return {
      result: { ...issued, mcpUrl: linkTo("/api/mcp") },
      entry: {
        summary: `created the connection “${name}” with ${LEVEL_DETAILS[level].label}`,
        target: connectionTarget(issued.connectionId, name),
        after: settingsOf(connection),
      },
    };
  },
});
