import { connectionUsageSchema, readConnectionUsage } from "@/lib/insights/connection-usage";
import { viewOf } from "@/lib/insights/view";
import { defineQuery } from "../define";
import { daysInput, rankingInput, rankingOutput, rankingPage } from "./question";

export const getUsageByConnection = defineQuery({
  name: "get_usage_by_connection",
  toolset: "insights",
  title: "Read usage by connection",
  description:
    "Adds up a period's step credits, AI tokens and refusals for each connection. " +
    "Admins get every connection, other people their own, and a connection below the level Admin only itself.",
  permission: "read",
  input: { ...daysInput, ...rankingInput },
  output: rankingOutput(connectionUsageSchema),
  async handle({ tx, caller }, input) {
    const view = await viewOf(tx, caller, input);
    return rankingPage(caller, input, (slice) => readConnectionUsage(view, slice));
  },
});
