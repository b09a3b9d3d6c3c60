import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { connections } from "@/db/schema/connections";
import { usage } from "@/db/schema/runs";
import { runsByConnection } from "@/lib/insights/run-tallies";
import { runsInFlight, thisMonth, totalUsage, usedThisMonth } from "@/lib/runs/usage";
import { defineQuery } from "../define";

const BUSIEST = 100;

export const getUsage = defineQuery({
  name: "get_usage",
  toolset: "admin",
  title: "Read usage",
  description:
    "Returns what connections have used in this calendar month (UTC), against the limits, and their runs in flight.",
  permission: "administer",
  input: {},
  output: z.object({
    month: z.string(),
    stepCredits: z.number(),
    aiTokens: z.number(),
    apiUnits: z.number().describe("One for each successful testJourney or explore_form."),
    runsInFlight: z.number(),
    limits: z.object({ monthlyStepCredits: z.number(), monthlyAiTokens: z.number(), maxConcurrentRuns: z.number() }),
    connections: z
      .array(
        z.object({
          connectionId: z.string(),
          name: z.string(),
          runs: z.number(),
          stepCredits: z.number(),
          aiTokens: z.number(),
          apiUnits: z.number(),
        }),
      )
      .describe(`The ${BUSIEST} that used the most.`),
  }),
  async handle({ tx, caller }) {
    const { id, monthlyStepCredits, monthlyAiTokens, maxConcurrentRuns } = caller.workspace;
    const byConnection = await tx
      .select({
        connectionId: connections.id,
        name: connections.name,
        stepCredits: sql`coalesce(${usage.stepCredits}, 0)`.mapWith(Number),
        aiTokens: sql`coalesce(${usage.aiTokens}, 0)`.mapWith(Number),
        runs: sql`coalesce(ended.total, 0)`.mapWith(Number),
        apiUnits: sql`coalesce(${usage.apiUnits}, 0)`.mapWith(Number),
      })
      .from(connections)
      .leftJoin(usage, and(usedThisMonth(id), eq(usage.connectionId, connections.id)))
      .leftJoin(sql`${runsByConnection(new Date(thisMonth()))} as ended`, sql`ended.connection_id = ${connections.id}`)
      .where(and(eq(connections.workspaceId, id), sql`(${usage.connectionId} is not null or ended.total is not null)`))
      .orderBy(sql`3 desc, 4 desc, 5 desc, 6 desc`, connections.id)
      .limit(BUSIEST);
    return {
      month: thisMonth().slice(0, 7),
      ...(await totalUsage(tx, id)),
      runsInFlight: await runsInFlight(tx),
      limits: { monthlyStepCredits, monthlyAiTokens, maxConcurrentRuns },
      connections: byConnection,
    };
  },
});
