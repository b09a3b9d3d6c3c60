import { and } from "drizzle-orm";
import { testPlans } from "@/db/schema/plans";
import { findVersion, inVersion } from "@/lib/plans/versions";
import { defineQuery } from "../define";
import { versionOrMain } from "./fields";
import { byName, listing, numbered, numberedOutput, offsetOf } from "./listing";
import { planSchema, presentPlans } from "./present-plan";

const plans = listing(byName(testPlans));

export const getTestPlans = defineQuery({
  name: "get_test_plans",
  toolset: "plans",
  title: "List test plans",
  description:
    "Lists the test plans of a workspace version, each with its targets, its schedule and its last execution. " +
    "A search looks in names and descriptions. execute_test_plan takes their IDs.",
  permission: "read",
  input: { ...plans.input, workspace_version_id: versionOrMain },
  output: numberedOutput(planSchema),
  async handle({ tx, caller }, { sort, query, workspace_version_id: versionId, ...page }) {
    await findVersion(tx, caller, versionId);
    const where = and(inVersion(testPlans, caller.workspace.id, versionId), plans.where(query));
    const rows = await tx
      .select()
      .from(testPlans)
      .where(where)
      .orderBy(...plans.orderBy(sort))
      .limit(page.size)
      .offset(offsetOf(page));
    return numbered(caller, page, await tx.$count(testPlans, where), await presentPlans(tx, caller.workspace.id, rows));
  },
});
