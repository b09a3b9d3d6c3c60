import { z } from "zod";
import { StepFailure } from "@/lib/engine/failure";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { problemsOfSample, sampleFor } from "@/lib/workflows/trigger-sample";
import { defineQuery } from "../define";

export const checkTriggerSample = defineQuery({
  name: "check_trigger_sample",
  toolset: "admin",
  title: "Check sample trigger data",
  description:
    "Drafts test data in the shape of a workflow's trigger (workflowId from list_workflows), and says where test data " +
    "does not fit the trigger, the input schema or what the steps read. It runs nothing.",
  permission: "read",
  input: {
    workflowId: fields.workflowId,
    mockTriggerData: fields.jsonObject.optional().describe("The data to check. Default: the draft."),
  },
  output: z.object({ sample: fields.jsonObject, problems: z.array(z.string()) }),
  async handle({ tx, caller }, { workflowId, mockTriggerData }) {
    const plan = await planOf(newestOf(await findWorkflow(tx, caller, workflowId)), tx);
    if (!plan.trigger) return { sample: {}, problems: ["The workflow has no trigger."] };
    try {
      const sample = sampleFor(plan, plan.trigger);
      return { sample, problems: problemsOfSample(plan, plan.trigger, mockTriggerData ?? sample) };
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      return { sample: {}, problems: [`The trigger is not set up yet. ${error.message}`] };
    }
  },
});
