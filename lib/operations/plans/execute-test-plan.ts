import * as fields from "@/lib/fields";
import { findPlan } from "@/lib/plans/plans";
import { lockPlans } from "@/lib/plans/rows";
import { EXECUTION_STARTED, startPlan } from "@/lib/plans/run/start";
import { defineChange } from "../define";
import { overrideFields, planId, settingsWith } from "./fields";
import { startedChange, startedSchema } from "./present-execution";

export const executeTestPlan = defineChange({
  name: "execute_test_plan",
  toolset: "plans",
  title: "Execute a test plan",
  description:
    "Starts a test plan (test_plan_id from get_test_plans) and returns at once. Follow its id with get_test_plan_execution_status. " +
    "All cases but a workflow's previews act for real, so they need Billable runs and cost credits. A plan has one active " +
    "execution at a time. knowledge_id, baseUrl and variables hold for this execution only; variables are added to the plan's.",
  permission: "test",
  action: EXECUTION_STARTED,
  destructive: true,
  callsOut: true,
  input: {
    test_plan_id: planId,
    ...overrideFields,
    commit: fields.plainText(200).optional().describe("What is being tested, for the trends."),
    branch: fields.plainText(200).optional(),
  },
  output: startedSchema,
  async handle({ tx, caller }, { test_plan_id: id, commit, branch, ...given }) {
    await lockPlans(tx, caller.workspace.id);
    const plan = await findPlan(tx, caller, id);
    const settings = settingsWith(plan.settings, {
      ...given,
      variables: { ...plan.settings.variables, ...given.variables },
    });
    return startedChange(await startPlan(tx, caller, plan, { trigger: "manual", commit, branch }, settings));
  },
});
