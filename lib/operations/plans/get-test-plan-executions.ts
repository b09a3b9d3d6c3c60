import { and, eq } from "drizzle-orm";
import { planExecutions } from "@/db/schema/plans";
import { executionSeenBy } from "@/lib/plans/executions";
import { defineQuery } from "../define";
import { planId } from "./fields";
import { isLike, listing, numbered, numberedOutput, offsetOf } from "./listing";
import { executionSchema, presentExecutions } from "./present-execution";

const { id, name, trigger, branch, commit, endedAt } = planExecutions;

const executions = listing({
  sorts: { id, testPlanName: name, endTime: endedAt },
  filters: { name: isLike(name), trigger: isLike(trigger), branch: isLike(branch), commit: isLike(commit) },
  text: name.getSQL(),
});

export const getTestPlanExecutions = defineQuery({
  name: "get_test_plan_executions",
  toolset: "plans",
  title: "List executions",
  description:
    "Lists executions with their counts, newest first: of one plan (test_plan_id from get_test_plans), or of all plans and single " +
    "cases. They are kept for as long as the workspace keeps runs.",
  permission: "read",
  input: { test_plan_id: planId.optional(), ...executions.input },
  output: numberedOutput(executionSchema),
  async handle({ tx, caller }, { test_plan_id: planId, sort, query, ...page }) {
    const workspaceId = caller.workspace.id;
    const ofPlan = planId === undefined ? undefined : eq(planExecutions.planId, planId);
    const where = and(
      eq(planExecutions.workspaceId, workspaceId),
      ofPlan,
      executionSeenBy(caller),
      executions.where(query),
    );
    const rows = await tx
      .select()
      .from(planExecutions)
      .where(where)
      .orderBy(...executions.orderBy(sort))
      .limit(page.size)
      .offset(offsetOf(page));
    return numbered(
      caller,
      page,
      await tx.$count(planExecutions, where),
      await presentExecutions(tx, workspaceId, rows),
    );
  },
});
