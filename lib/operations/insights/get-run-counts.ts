import { z } from "zod";
import * as fields from "@/lib/fields";
import { periodOf } from "@/lib/insights/period";
import { countRuns } from "@/lib/insights/run-tallies";
import { findWorkflow } from "@/lib/workflows/find";
import { defineQuery } from "../define";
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
    return { timeZone: period.timeZone, buckets: await countRuns(tx, caller, period, { workflowId, live }) };
  },
});
