import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import { findExecution } from "@/lib/plans/executions";
import { defineTask } from "../define";
import { executionId } from "./fields";
import { executionSchema, type PresentedExecution, presentExecutions } from "./present-execution";

const POLL_MS = 100;

/** The execution once it has ended, or as it stands after `seconds`. */
export async function awaitExecution(caller: Caller, id: number, seconds: number): Promise<PresentedExecution> {
  const [workspaceId, until] = [caller.workspace.id, Date.now() + seconds * 1000];
  for (; ; await sleep(POLL_MS)) {
    const [presented] = await inWorkspace(workspaceId, async (tx) => {
      const execution = await findExecution(tx, caller, id);
      return execution.endedAt || Date.now() >= until ? presentExecutions(tx, workspaceId, [execution]) : [];
    });
    if (presented) return presented;
  }
}

export const getTestPlanExecutionStatus = defineTask({
  name: "get_test_plan_execution_status",
  toolset: "plans",
  title: "Get an execution's status",
  description:
    "Returns the state and the counts of an execution (execution_id from execute_test_plan, execute_test_case or rerun_test_plan). " +
    "It has ended once its status is completed or stopped. Outcomes can be mixed: get_test_case_results gives each.",
  permission: "read",
  action: null,
  input: {
    execution_id: executionId,
    waitSeconds: z.int().min(0).max(50).default(0).describe("How long to wait for it to end before answering."),
  },
  output: executionSchema,
  handle: ({ caller }, { execution_id: id, waitSeconds }) => awaitExecution(caller, id, waitSeconds),
});
