import { z } from "zod";
import { actorSchema } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { findRun } from "@/lib/runs/run";
import { RUN_KINDS, RUN_STATUSES } from "@/lib/runs/status";
import { defineQuery } from "../define";
import { presentRun, runResult } from "./present";

export const getWorkflowExecution = defineQuery({
  name: "get_workflow_execution",
  toolset: "runs",
  title: "Read a run",
  description:
    "Returns a run's status, output and trace (executionId from run_workflow_test or list_workflow_executions). " +
    "Pass stepNumber to get that step's attempts in full where the trace marks them outputOmitted or truncated.",
  permission: "read",
  input: {
    executionId: fields.executionId,
    workflowId: fields.workflowId.optional(),
    stepNumber: z.int().min(1).optional().describe("Only this step's attempts, with their whole input and output."),
  },
  output: runResult.extend({
    status: z.enum(RUN_STATUSES),
    kind: z.enum(RUN_KINDS),
    workflowName: z.string(),
    startedAt: z.string(),
    startedBy: actorSchema,
  }),
  async handle({ tx, caller }, input) {
    const run = await findRun(tx, caller, input);
    const { status, kind, workflowName } = run;
    return {
      ...presentRun(caller, run, input.stepNumber),
      status,
      kind,
      workflowName,
      startedAt: run.createdAt.toISOString(),
      startedBy: run.actor,
    };
  },
});
