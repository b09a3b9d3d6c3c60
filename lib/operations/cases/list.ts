import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { testCases } from "@/db/schema/cases";
import { planResults } from "@/db/schema/plans";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import type { Caller } from "@/lib/access/seat";
import { unfinishedRuns } from "@/lib/cases/batches/state";
import { caseHead, casesSeenBy, revisionUnderTest, workflowOfCase } from "@/lib/cases/find";
import { calledHidden } from "@/lib/cases/hidden";
import { TEST_OUTCOMES } from "@/lib/cases/outcomes";
import { calledChanged, latestResult } from "@/lib/cases/results";
import { RUN_STATUSES } from "@/lib/runs/status";
import { caseSummary, lastResultSchema, presentResult, summarize } from "./present";

export const caseStatus = z.enum([...TEST_OUTCOMES, "not_run"]);

export const listedCase = caseSummary.extend({
  workflowName: z.string().nullable(),
  status: caseStatus.describe("The outcome of its last run."),
  workflowChanged: z
    .boolean()
    .describe("Its workflow or form, or a workflow that the last run called, has changed since that run."),
  caseChanged: z.boolean().describe("The case has changed since its last run."),
  lastResult: lastResultSchema.nullable(),
  activeRun: z
    .object({
      runId: z.string(),
      batchId: z.string().nullable().describe("The executionId for get_test_batch."),
      status: z.enum(RUN_STATUSES),
      reviewId: z.string().nullable().describe("The Human Review that it waits for. A person answers it."),
    })
    .nullable(),
});

export async function listCases(
  tx: Transaction,
  caller: Caller,
  { where, status, limit }: { where: SQL | undefined; status?: z.infer<typeof caseStatus>; limit: number },
): Promise<z.infer<typeof listedCase>[]> {
  // Before the results, so that a run which ends in between is seen in one or the other.
  const ofTheseCases = inArray(runs.caseId, tx.select({ id: testCases.id }).from(testCases).where(where));
  const unfinished = await unfinishedRuns(tx, caller.workspace.id, ofTheseCases);
  const active = new Map(unfinished.map(({ caseId, ...run }) => [caseId, run]));
  const latest = latestResult(tx);
  const rows = await tx
    .select({
      head: caseHead,
      workflowName: workflows.name,
      revision: revisionUnderTest,
      calleeChanged: calledChanged(latest),
      callsHidden: calledHidden(caller, latest),
      resultId: sql<number | null>`(select id from ${planResults}
        where workspace_id = ${testCases.workspaceId} and record_id = ${latest.id})`,
      last: latest._.selectedFields,
    })
    .from(testCases)
    .leftJoin(workflows, workflowOfCase)
    .leftJoinLateral(latest, sql`true`)
    .where(and(casesSeenBy(caller), where, status && eq(sql`coalesce(${latest.outcome}, 'not_run')`, status)))
    .orderBy(testCases.id)
    .limit(limit);
  return rows.map(({ head, workflowName, revision, calleeChanged, callsHidden, resultId, last }) => ({
    ...summarize(head),
    workflowName,
    status: last?.outcome ?? "not_run",
    workflowChanged: last !== null && (last.revision !== revision || calleeChanged),
    caseChanged: last !== null && last.caseVersion !== head.version,
    lastResult: last && presentResult(caller, { ...last, callsHidden, resultId }),
    activeRun: active.get(head.id) ?? null,
  }));
}
