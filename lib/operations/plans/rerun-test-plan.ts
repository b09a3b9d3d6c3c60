import { and, inArray } from "drizzle-orm";
import { z } from "zod";
import { planResults } from "@/db/schema/plans";
import { Refusal } from "@/lib/errors";
import { findExecution, resultsOf } from "@/lib/plans/executions";
import { lockPlans } from "@/lib/plans/rows";
import { EXECUTION_STARTED, startExecution } from "@/lib/plans/run/start";
import { defineChange } from "../define";
import { executionId } from "./fields";
import { startedChange, startedSchema } from "./present-execution";

export const rerunTestPlan = defineChange({
  name: "rerun_test_plan",
  toolset: "plans",
  title: "Run an execution again",
  description:
    "Starts a new execution with the cases, targets and settings of an earlier one (execution_id from get_test_plan_executions), " +
    "whatever has become of its plan. Each case runs as it stands now. Follow its id with get_test_plan_execution_status.",
  permission: "test",
  action: EXECUTION_STARTED,
  destructive: true,
  callsOut: true,
  input: {
    execution_id: executionId,
    onlyFailed: z.boolean().default(false).describe("Only the results that failed or were aborted."),
  },
  output: startedSchema,
  async handle({ tx, caller }, { execution_id: id, onlyFailed }) {
    await lockPlans(tx, caller.workspace.id);
    const earlier = await findExecution(tx, caller, id);
    if (!earlier.endedAt) {
      const hint = "Wait with get_test_plan_execution_status, or call stop_test_plan_execution.";
      throw new Refusal("MCP_CONCURRENCY_LIMIT", `Execution ${id} is still running.`, hint, 5);
    }
    const { caseId, suiteId, suiteName, target, status } = planResults;
    const items = await tx
      .select({ caseId, suiteId, suiteName, target })
      .from(planResults)
      .where(and(resultsOf(earlier), onlyFailed ? inArray(status, ["failed", "aborted"]) : undefined))
      .orderBy(planResults.id);
    if (items.length === 0)
      throw new Refusal(
        "INVALID_INPUT",
        `onlyFailed: Nothing failed in execution ${id}.`,
        "Leave it out to run every case again.",
      );
    const { planId, name, settings, commit, branch } = earlier;
    const head = { planId, name, settings, commit, branch, trigger: "rerun", rerunOf: id } as const;
    return startedChange(await startExecution(tx, caller, head, items));
  },
});
