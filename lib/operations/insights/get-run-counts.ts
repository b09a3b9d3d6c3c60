import { and, eq, gte, lt, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { runRollups } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import * as fields from "@/lib/fields";
import { bucketsOf, periodOf } from "@/lib/insights/period";
import { findWorkflow, visibleTo } from "@/lib/workflows/find";
import { defineQuery } from "../define";
import { matching } from "../paging";
import { daysInput } from "./question";

export const getRunCounts = defineQuery({
  name: "get_run_counts",
  toolset: "insights",
  title: "Count runs by day",
  description:
    "Counts the one-off test runs, or the live runs, that have ended, by the day that they began and how they ended. Every day of the period has a bucket.",
  permission: "read",
  input: {
    ...daysInput,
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
  async handle({ tx, caller }, { workflowId, live, ...asked }) {
    if (workflowId) await findWorkflow(tx, caller, workflowId, { deleted: true });
    const period = periodOf(asked, caller.workspace.timeZone);
    const { dates, indexOf } = bucketsOf(period);
    const day = indexOf(sql`${runRollups.bucket}`).mapWith(Number);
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
          gte(runRollups.bucket, period.start),
          lt(runRollups.bucket, period.end),
          visibleTo(caller),
          (live ? eq : ne)(runRollups.kind, "live"),
          matching(runRollups.workflowId, workflowId),
        ),
      )
      .groupBy(sql`1, 2`);
    const buckets = dates.map((date) => ({ date, succeeded: 0, failed: 0, timeout: 0, cancelled: 0 }));
    for (const row of rows) Object.assign(buckets[row.day] ?? {}, { [row.status]: row.runs });
    return { timeZone: period.timeZone, buckets };
  },
});
