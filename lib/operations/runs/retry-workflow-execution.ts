import { z } from "zod";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { launchRun, RUN_STARTED } from "@/lib/runs/launch";
import { prepareRetry, requireRetriable } from "@/lib/runs/retry";
import { findSourceRun } from "@/lib/runs/source-runs";
import { RUN_STATUSES } from "@/lib/runs/status";
import { defineTask } from "../define";
import { presentRun, runResult, waitWithoutStopping } from "./present";

const name = "retry_workflow_execution";

export const retryWorkflowExecution = defineTask({
  name,
  toolset: "runs",
  title: "Retry a run",
  description:
    "Starts a new run that goes on from where a run failed or timed out (executionId from list_workflow_executions), on the same " +
    "revision and in the same mode. What the first run had read, written or been answered is not done again. A run is retried once: " +
    "a second call returns the same new run, which can be retried in its turn. A live run needs Full access. To try a changed " +
    "workflow on the same event, use run_workflow_test with replayFromExecutionId.",
  permission: "test",
  action: RUN_STARTED,
  destructive: true,
  callsOut: true,
  input: {
    executionId: fields.executionId,
    resendUnknown: z
      .boolean()
      .default(false)
      .describe("Needed where the failed write got no answer: it is sent again, although it may have arrived."),
    waitSeconds: waitWithoutStopping,
  },
  output: runResult.extend({ status: z.enum(RUN_STATUSES), retryOf: z.string() }),
  async handle({ caller, onRun }, { executionId, resendUnknown, waitSeconds }) {
    const failed = await findSourceRun(caller, executionId);
    requireRetriable(caller, failed);
    const run = await launchRun(caller, {
      tool: name,
      kind: failed.kind,
      workflowId: failed.workflowId,
      workflow: { ...failed.workflow, revision: failed.revision },
      mode: failed.mode,
      // A second retry would repeat the writes of the first.
      idempotencyKey: executionId,
      request: {},
      deadlineSeconds: LIMITS.runSeconds,
      waitSeconds,
      onRun,
      prepare: () => prepareRetry(caller, failed, resendUnknown),
    });
    return { ...presentRun(caller, run, { reserved: 50 }), status: run.status, retryOf: executionId };
  },
});
