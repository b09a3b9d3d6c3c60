import { and } from "drizzle-orm";
import { secrets } from "@/db/schema/secrets";
import { defineQuery } from "../define";
import { after, namePageInput, pageOf, pageOutput } from "../paging";
import { secretsOf, secretSummary, summaryOf } from "./secrets";

export const listSecrets = defineQuery({
  name: "list_secrets",
  toolset: "workflows",
  title: "List secrets",
  description:
    "Lists the workspace's secrets by name, with the hosts that each may be sent to. No value is ever shown. Write {{ $secret.NAME }} in a step that calls out, such as the headers of http/request. Only an admin can add one.",
  permission: "read",
  input: namePageInput,
  output: pageOutput(secretSummary),
  async handle({ tx, caller }, { cursor, limit }) {
    const rows = await tx
      .select()
      .from(secrets)
      .where(and(secretsOf(caller), after(secrets.name, cursor)))
      .orderBy(secrets.name)
      .limit(limit + 1);
    return pageOf(caller, rows.map(summaryOf), limit, (item) => item.name);
  },
});
