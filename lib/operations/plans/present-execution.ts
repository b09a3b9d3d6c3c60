import { and, eq, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { planResults } from "@/db/schema/plans";
import { actorSchema } from "@/lib/activity/entry";
import type { Execution } from "@/lib/plans/executions";
import { amongIds } from "@/lib/plans/rows";
import { startedEntry, type Started } from "@/lib/plans/run/start";
import { EXECUTION_STATUSES, EXECUTION_TRIGGERS, type ResultStatus } from "@/lib/plans/status";
import { wakeQueue } from "@/lib/jobs/queue";

const countsSchema = z.object({
  totalCount: z.number().describe("The six counts that follow always add up to it."),
  passedCount: z.number(),
  failedCount: z.number(),
  abortedCount: z.number().describe("They could not do their job, or could not be judged."),
  stoppedCount: z.number(),
  notExecutedCount: z.number().describe("A safeguard or an edit kept them from starting."),
  queuedCount: z.number().describe("They have not ended yet."),
  running: z.number().describe("How many of the queued are under way."),
  flaky: z.number().describe("How many of the passed needed a retry."),
  totalDuration: z.number().describe("The milliseconds of all its cases, added up."),
});
type Counts = z.infer<typeof countsSchema>;

export const executionSchema = countsSchema.extend({
  id: z.number(),
  testPlanId: z.number().nullable().describe("Null for a single case."),
  testPlanName: z.string(),
  status: z.enum(EXECUTION_STATUSES).describe("completed and stopped are final."),
  result: z
    .enum(["passed", "failed", "aborted", "stopped"])
    .nullable()
    .describe("Null until it ends. passed: every case did."),
  message: z.string(),
  trigger: z.enum(EXECUTION_TRIGGERS),
  rerunOf: z.number().nullable(),
  startedBy: actorSchema,
  commit: z.string().nullable(),
  branch: z.string().nullable(),
  createdAt: z.string(),
  startTime: z.string().nullable(),
  endTime: z.string().nullable(),
  duration: z.number().nullable().describe("Milliseconds from its start to its end, or to now."),
});
export type PresentedExecution = z.infer<typeof executionSchema>;

const counted = (condition: SQL) => sql`count(*) filter (where ${condition})`.mapWith(Number);
const having = (status: ResultStatus) => counted(eq(planResults.status, status));

const COUNTS = {
  totalCount: counted(sql`true`),
  passedCount: having("passed"),
  failedCount: having("failed"),
  abortedCount: having("aborted"),
  stoppedCount: having("stopped"),
  notExecutedCount: having("not_executed"),
  queuedCount: counted(sql`status in ('queued', 'running')`),
  running: having("running"),
  flaky: counted(sql`status = 'passed' and attempts > 1`),
  totalDuration: sql`coalesce(sum(duration_ms), 0)`.mapWith(Number),
};

function inWords({ passedCount, failedCount, abortedCount, stoppedCount, notExecutedCount, queuedCount }: Counts) {
  const parts = {
    passed: passedCount,
    failed: failedCount,
    aborted: abortedCount,
    stopped: stoppedCount,
    "not executed": notExecutedCount,
    "to go": queuedCount,
  };
  return `${Object.entries(parts)
    .flatMap(([word, count]) => (count > 0 ? `${count} ${word}` : []))
    .join(", ")}.`;
}

function resultOf({ totalCount, passedCount, failedCount, stoppedCount }: Counts) {
  if (passedCount === totalCount) return "passed";
  return failedCount > 0 ? "failed" : stoppedCount > 0 ? "stopped" : "aborted";
}

function present(execution: Execution, counts: Counts): PresentedExecution {
  const { id, planId, name, trigger, rerunOf, starter, commit, branch, stopped, startedAt, endedAt } = execution;
  return {
    ...{ id, testPlanId: planId, testPlanName: name },
    status: endedAt ? (stopped ? "stopped" : "completed") : startedAt ? "running" : "queued",
    result: endedAt && resultOf(counts),
    message: [execution.message, inWords(counts)].filter(Boolean).join(" "),
    ...{ ...counts, trigger, rerunOf, startedBy: starter.actor, commit, branch },
    createdAt: execution.createdAt.toISOString(),
    startTime: startedAt?.toISOString() ?? null,
    endTime: endedAt?.toISOString() ?? null,
    duration: startedAt && Number(endedAt ?? new Date()) - Number(startedAt),
  };
}

/** One statement counts the results, after their executions were read, so one that has ended has its final counts. */
export async function presentExecutions(tx: Transaction, workspaceId: string, executions: Execution[]) {
  const ids = executions.map(({ id }) => id);
  const rows = await tx
    .select({ id: planResults.executionId, counts: COUNTS })
    .from(planResults)
    .where(and(eq(planResults.workspaceId, workspaceId), amongIds(planResults.executionId, ids)))
    .groupBy(planResults.executionId);
  const counts = new Map(rows.map((row) => [row.id, row.counts]));
  return executions.flatMap((execution) => {
    const own = counts.get(execution.id);
    return own ? [present(execution, own)] : [];
  });
}

export const startedSchema = z.object({
  id: z.number().describe("The execution_id for get_test_plan_execution_status."),
  status: z.literal("queued"),
  totalCount: z.number(),
});

export const startedChange = (started: Started) => ({
  result: { id: started.id, status: "queued" as const, totalCount: started.totalCount },
  entry: startedEntry(started),
  afterCommit: wakeQueue,
});
