import { getTableColumns, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { planResults } from "@/db/schema/plans";
import type { Caller } from "@/lib/access/seat";
import { calledHidden } from "@/lib/cases/hidden";
import { CASE_TYPES } from "@/lib/cases/types/all";
import { resultSeenBy } from "@/lib/plans/executions";
import { RESULT_STATUSES } from "@/lib/plans/status";
import { hidesData } from "@/lib/runs/hidden-data";
import { presentVerdict, verdictShape } from "../cases/present";
import { targetSchema } from "./present-plan";

export const resultSchema = z.object({
  id: z.number().describe("The resultId for get_test_step_results and the evidence tools."),
  executionId: z.number(),
  caseId: z.number(),
  name: z.string(),
  type: z.enum(CASE_TYPES),
  workflowId: z.string().nullable(),
  suiteId: z.number().nullable(),
  suiteName: z.string().nullable(),
  target: targetSchema,
  status: z.enum(RESULT_STATUSES),
  attempts: z.number().describe("The rest is of the last one."),
  flaky: z.boolean().describe("It passed on a retry."),
  startedAt: z.string().nullable(),
  durationMs: z.number().nullable().describe("Of all its attempts."),
  runId: z.string().nullable().describe("For a workflow's case: the executionId for get_workflow_execution."),
  ...verdictShape,
});

const UNSEEN = {
  ...{ name: "A case of a workflow that you cannot see", workflowId: null, runId: null },
  ...{ cause: null, message: null, mismatches: [], mismatchCount: 0 },
};

const { steps: _steps, ...head } = getTableColumns(planResults);

/** In the order that they run. `dataHidden`: what its steps say may hold data that the caller may not read. */
export async function listResults(tx: Transaction, caller: Caller, where: SQL | undefined, limit = 1, offset = 0) {
  const rows = await tx
    .select({ ...head, seen: resultSeenBy(caller), callsHidden: calledHidden(caller, planResults) })
    .from(planResults)
    .where(where)
    .orderBy(planResults.id)
    .limit(limit)
    .offset(offset);
  return rows.map((row) => {
    const {
      id,
      executionId,
      caseId,
      name,
      type,
      workflowId,
      suiteId,
      suiteName,
      target,
      status,
      attempts,
      durationMs,
    } = row;
    const result: z.infer<typeof resultSchema> = {
      ...{ id, executionId, caseId, name, type, workflowId, suiteId, suiteName, target, status, attempts, durationMs },
      flaky: status === "passed" && attempts > 1,
      startedAt: row.startedAt?.toISOString() ?? null,
      runId: row.runId,
      ...presentVerdict(caller, row),
      ...(!row.seen && UNSEEN),
    };
    return { result, dataHidden: row.callsHidden || hidesData(caller, row) };
  });
}
