import { eq } from "drizzle-orm";
import { planExecutions } from "@/db/schema/plans";
import { findExecution } from "@/lib/plans/executions";
import { targetOf } from "@/lib/plans/rows";
import { stopExecutions } from "@/lib/plans/run/end";
import { SECONDS_TO_STOP } from "@/lib/runs/stop";
import { commit, defineTask } from "../define";
import { executionId } from "./fields";
import { awaitExecution } from "./get-test-plan-execution-status";
import { executionSchema } from "./present-execution";

const tool = { name: "stop_test_plan_execution", action: "test_plans.stopped" } as const;

export const stopTestPlanExecution = defineTask({
  ...tool,
  toolset: "plans",
  title: "Stop an execution",
  description:
    "Stops an execution (execution_id from execute_test_plan or get_test_plan_executions). Every case that has not ended counts " +
    "as stopped. What was already sent stays sent. An execution that has ended is left as it is.",
  permission: "test",
  destructive: true,
  input: { execution_id: executionId },
  output: executionSchema,
  async handle({ caller }, { execution_id: id }) {
    await commit(caller, tool, async (tx) => {
      const execution = await findExecution(tx, caller, id);
      const count = await stopExecutions(
        tx,
        execution.workspaceId,
        eq(planExecutions.id, id),
        `${caller.user.name} stopped it.`,
      );
      const entry = {
        summary: `stopped execution ${id} of “${execution.name}”`,
        target: targetOf("plan_execution", execution),
      };
      return { result: null, entry: count > 0 ? entry : null };
    });
    return awaitExecution(caller, id, SECONDS_TO_STOP);
  },
});
