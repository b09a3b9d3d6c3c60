import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import { CONNECTION_KINDS } from "@/lib/access/levels";
import { MCP_PATH } from "@/lib/access/oauth/metadata";
import { issueSigningKey } from "@/lib/access/signing";
import { issueToken } from "@/lib/access/tokens";
import { linkTo } from "@/lib/config";
import { defineTask } from "../define";
import { connectionSettings } from "./connections";
import { otherTeamIds, planGrant } from "./new-grant";

export const createConnection = defineTask({
  name: "create_connection",
  toolset: "admin",
  title: "Create a connection",
  description:
    "Makes a connection that you own, and returns its token. The token, and an API key's signing secret, are shown this once. It may do what both its level and your current role allow.",
  permission: "connect",
  action: "connections.created",
  input: {
    ...connectionSettings.partial().required({ name: true, level: true }).shape,
    kind: z
      .enum(CONNECTION_KINDS)
      .exclude(["oauth"])
      .default("token")
      .describe("A personal token, or an API key, which can also sign its requests."),
    otherTeamIds,
  },
  output: z.object({
    connectionId: z.string(),
    token: z.string(),
    mcpUrl: z.string(),
    keyId: z.string().optional().describe("An API key's, for signed requests."),
    signingSecret: z.string().optional(),
  }),
  async handle(context, input) {
    const { grantId, store } = await planGrant(context, "create_connection", input);
    return inWorkspace(context.caller.workspace.id, async (tx) => ({
      connectionId: await store(tx),
      token: await issueToken(tx, grantId),
      mcpUrl: linkTo(MCP_PATH),
      ...(input.kind === "api_key" && (await issueSigningKey(tx, grantId))),
    }));
  },
});
