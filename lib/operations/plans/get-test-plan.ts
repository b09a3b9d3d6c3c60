import { z } from "zod";
import { findPlan } from "@/lib/plans/plans";
import { defineQuery } from "../define";
import { planId } from "./fields";
import { planSchema, presentPlans } from "./present-plan";

export const getTestPlan = defineQuery({
  name: "get_test_plan",
  toolset: "plans",
  title: "Read a test plan",
  description:
    "Returns a test plan (test_plan_id from get_test_plans) with all of its settings and its last execution.",
  permission: "read",
  input: { test_plan_id: planId },
  output: planSchema.extend({ variables: z.record(z.string(), z.string()) }),
  async handle({ tx, caller }, { test_plan_id: id }) {
    const plan = await findPlan(tx, caller, id);
    const [presented] = await presentPlans(tx, plan.workspaceId, [plan]);
    return { ...(presented as z.infer<typeof planSchema>), variables: plan.settings.variables };
  },
});
