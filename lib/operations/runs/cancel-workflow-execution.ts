import { eq } from "drizzle-orm";
import { z } from "zod";
import { runs } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import { record } from "@/lib/activity/record";
import * as fields from "@/lib/fields";
import { findRun } from "@/lib/runs/run";
import { hasEnded, RUN_STATUSES } from "@/lib/runs/status";
import { cancelRuns, requireCancellable, SECONDS_TO_STOP } from "@/lib/runs/stop";
import { waitForRun } from "@/lib/runs/wait";
import { defineTask } from "../define";

const [name, action] = ["cancel_workflow_execution", "runs.cancelled"] as const;

export const cancelWorkflowExecution = defineTask({
  name,
  toolset: "runs",
  title: "Cancel a run",
  description:
    "Stops a run that is in flight or waiting (executionId from run_workflow_test, test_step or list_workflow_executions). " +
    "The call in flight is aborted and no further step starts. What was already sent stays sent. A run that has ended is left as it is. A live run needs Full access.",
  permission: "test",
  action,
  destructive: true,
  input: { workflowId: fields.workflowId.optional(), executionId: fields.executionId },
  output: z.object({ executionId: z.string(), status: z.enum(RUN_STATUSES), alreadyEnded: z.boolean() }),
  async handle({ caller }, input) {
    const { run, cancelling } = await inWorkspace(caller.workspace.id, async (tx) => {
      const run = await findRun(tx, caller, input);
      await requireCancellable(tx, caller, run);
      const cancelling = await cancelRuns(tx, run.workspaceId, eq(runs.id, run.id));
      const target = { type: "run", id: run.id, name: run.workflowName };
      if (cancelling.count)
        await record(tx, caller, { action, tool: name, summary: `cancelled a run of “${run.workflowName}”`, target });
      return { run, cancelling };
    });
    if (hasEnded(run.status)) return { executionId: run.id, status: run.status, alreadyEnded: true };
    cancelling.afterCommit();
    const { status } = await waitForRun({ ...run, status: "running" }, SECONDS_TO_STOP);
    return { executionId: run.id, status, alreadyEnded: false };
  },
});
