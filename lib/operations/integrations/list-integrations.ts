import { and } from "drizzle-orm";
import { secrets } from "@/db/schema/secrets";
import { defineQuery } from "../define";
import { after, namePageInput, pageOf, pageOutput } from "../paging";
import { integrationsOf, integrationSummary, presentIntegration } from "./integrations";

export const listIntegrations = defineQuery({
  name: "list_integrations",
  toolset: "workflows",
  title: "List integrations",
  description:
    "Lists the workspace's Slack apps, mail servers, databases, MCP servers and HTTP credentials by name. A step names one in its `integration` param; an HTTP step reads a credential as {{ $key.NAME }}. No credential is ever shown, and only an admin can add one.",
  permission: "read",
  input: namePageInput,
  output: pageOutput(integrationSummary),
  async handle({ tx, caller }, { cursor, limit }) {
    const rows = await tx
      .select()
      .from(secrets)
      .where(and(integrationsOf(caller), after(secrets.name, cursor)))
      .orderBy(secrets.name)
      .limit(limit + 1);
    const items = rows.map((row) => presentIntegration(caller, row));
    return pageOf(caller, items, limit, (item) => item.name);
  },
});
