import { eq } from "drizzle-orm";
import { z } from "zod";
import { runs } from "@/db/schema/runs";
import * as fields from "@/lib/fields";
import { findRun } from "@/lib/runs/run";
import { hasEnded, RUN_STATUSES } from "@/lib/runs/status";
import { cancelRuns, requireCancellable, SECONDS_TO_STOP } from "@/lib/runs/stop";
import { waitForRun } from "@/lib/runs/wait";
import { commit, defineTask } from "../define";

const tool = { name: "cancel_workflow_execution", action: "runs.cancelled" } as const;

export const cancelWorkflowExecution = defineTask({
  ...tool,
  toolset: "runs",
  title: "Cancel a run",
  description:
    "Stops a run that is in flight or waiting (executionId from run_workflow_test, test_step or list_workflow_executions). " +
    "The call in flight is aborted and no further step starts. What was already sent stays sent. A run that has ended is left as it is. A live run needs Full access.",
  permission: "test",
  destructive: true,
  input: { workflowId: fields.workflowId.optional(), executionId: fields.executionId },
  output: z.object({ executionId: z.string(), status: z.enum(RUN_STATUSES), alreadyEnded: z.boolean() }),
  async handle({ caller }, input) {
    const run = await commit(caller, tool, async (tx) => {
      const run = await findRun(tx, caller, input);
      await requireCancellable(tx, caller, run);
      const { count, afterCommit } = await cancelRuns(tx, run.workspaceId, eq(runs.id, run.id));
      const target = { type: "run", id: run.id, name: run.workflowName };
      const entry = { summary: `cancelled a run of “${run.workflowName}”`, target };
      return { result: run, entry: count > 0 ? entry : null, afterCommit };
    });
    if (hasEnded(run.status)) return { executionId: run.id, status: run.status, alreadyEnded: true };
    const { status } = await waitForRun({ ...run, status: "running" }, SECONDS_TO_STOP);
    return { executionId: run.id, status, alreadyEnded: false };
  },
});
