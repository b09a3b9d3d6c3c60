import { and, eq, gte, lt, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { runRollups } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import { daysBetween, startOfDay } from "@/lib/days";
import * as fields from "@/lib/fields";
import { findWorkflow, visibleTo } from "@/lib/workflows/find";
import { defineQuery } from "../define";
import { matching } from "../paging";

export const getRunCounts = defineQuery({
  name: "get_run_counts",
  toolset: "insights",
  title: "Count runs by day",
  description:
    "Counts the one-off test runs, or the live runs, that have ended, by the day that they began and how they ended. Every day of the period has a bucket.",
  permission: "read",
  input: {
    from: fields.day.describe("The first day."),
    to: fields.day.describe("The last day, at most 366 days on."),
    timeZone: fields.timeZone.optional().describe("Default: the workspace's."),
    workflowId: fields.workflowId.optional(),
    live: z.boolean().default(false).describe("Count live runs in place of tests."),
  },
  output: z.object({
    timeZone: z.string(),
    buckets: z.array(
      z.object({
        date: z.string(),
        succeeded: z.number(),
        failed: z.number(),
        timeout: z.number(),
        cancelled: z.number(),
      }),
    ),
  }),
  async handle({ tx, caller }, { from, to, workflowId, live, timeZone = caller.workspace.timeZone }) {
    if (workflowId) await findWorkflow(tx, caller, workflowId, { deleted: true });
    const days = daysBetween(from, to);
    const starts = days.map((day) => startOfDay(day, timeZone));
    // The days are cut here, not by PostgreSQL, so that the chart and the links to its rows use one set of zone rules.
    const day = sql<number>`width_bucket(${runRollups.bucket}, ${`{${starts.map((start) => start.toISOString()).join()}}`}::timestamptz[])`;
    const rows = await tx
      .select({ day, status: runRollups.status, runs: sql`sum(${runRollups.runs})`.mapWith(Number) })
      .from(runRollups)
      .innerJoin(
        workflows,
        and(eq(workflows.workspaceId, runRollups.workspaceId), eq(workflows.id, runRollups.workflowId)),
      )
      .where(
        and(
          eq(runRollups.workspaceId, caller.workspace.id),
          gte(runRollups.bucket, startOfDay(from, timeZone)),
          lt(runRollups.bucket, startOfDay(to, timeZone, 1)),
          visibleTo(caller),
          (live ? eq : ne)(runRollups.kind, "live"),
          matching(runRollups.workflowId, workflowId),
        ),
      )
      .groupBy(sql`1, 2`);
    const buckets = days.map((date) => ({ date, succeeded: 0, failed: 0, timeout: 0, cancelled: 0 }));
    for (const row of rows) Object.assign(buckets[row.day - 1] ?? {}, { [row.status]: row.runs });
    return { timeZone, buckets };
  },
});
