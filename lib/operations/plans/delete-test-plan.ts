import { eq } from "drizzle-orm";
import { planExecutions, testPlans } from "@/db/schema/plans";
import { findPlan } from "@/lib/plans/plans";
import { isRow, lockPlans, targetOf } from "@/lib/plans/rows";
import { stopExecutions } from "@/lib/plans/run/end";
import { defineChange } from "../define";
import { deleted, planId } from "./fields";
import { logged } from "./present-plan";

export const deleteTestPlan = defineChange({
  name: "delete_test_plan",
  toolset: "plans",
  title: "Delete a test plan",
  description:
    "Deletes a test plan (test_plan_id from get_test_plans) with its schedule, and stops it if it is running. Its suites and its executions stay.",
  permission: "operate",
  action: "test_plans.deleted",
  destructive: true,
  input: { test_plan_id: planId },
  output: deleted,
  async handle({ tx, caller }, { test_plan_id: id }) {
    await lockPlans(tx, caller.workspace.id);
    const plan = await findPlan(tx, caller, id);
    await stopExecutions(tx, plan.workspaceId, eq(planExecutions.planId, id), `${caller.user.name} deleted the plan.`);
    await tx.delete(testPlans).where(isRow(testPlans, plan));
    return {
      result: { deleted: true as const },
      entry: {
        summary: `deleted the test plan “${plan.name}”`,
        target: targetOf("test_plan", plan),
        before: logged(plan),
      },
    };
  },
});
