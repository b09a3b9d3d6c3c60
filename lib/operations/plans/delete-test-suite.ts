import { testPlans, testSuites } from "@/db/schema/plans";
import { Refusal } from "@/lib/errors";
import { disarmPlans } from "@/lib/plans/disarm";
import { isRow, lockPlans, targetOf } from "@/lib/plans/rows";
import { findSuite, suiteTree } from "@/lib/plans/suites";
import { inVersion } from "@/lib/plans/versions";
import { defineChange } from "../define";
import { deleted, disarmed, suiteId } from "./fields";

export const deleteTestSuite = defineChange({
  name: "delete_test_suite",
  toolset: "plans",
  title: "Delete a test suite",
  description:
    "Deletes a test suite (suiteId from get_test_suites) that no plan names and that has no nested suite. Its cases and results stay.",
  permission: "operate",
  action: "test_suites.deleted",
  destructive: true,
  input: { suiteId },
  output: deleted.extend({ disarmed }),
  async handle({ tx, caller }, { suiteId }) {
    await lockPlans(tx, caller.workspace.id);
    const suite = await findSuite(tx, caller, suiteId);
    const { workspaceId, versionId, name } = suite;
    const [, child] = (await suiteTree(tx, workspaceId, versionId)).from(suiteId);
    if (child)
      throw new Refusal(
        "INVALID_INPUT",
        `The suite “${child.name}” is nested in “${name}”.`,
        "Move or delete it first.",
      );
    const plans = await tx
      .select()
      .from(testPlans)
      .where(inVersion(testPlans, workspaceId, versionId));
    const user = plans.find(({ devices }) => devices.some(({ suiteIds }) => suiteIds.includes(suiteId)));
    if (user) {
      const hint = "Take it out of that plan's devices with update_test_plan first.";
      throw new Refusal("INVALID_INPUT", `The test plan “${user.name}” (${user.id}) runs “${name}”.`, hint);
    }
    const sentences = await disarmPlans(tx, caller, { suiteId });
    await tx.delete(testSuites).where(isRow(testSuites, suite));
    return {
      result: { deleted: true as const, disarmed: sentences },
      entry: {
        summary: `deleted the test suite “${name}”`,
        target: targetOf("test_suite", suite),
        before: { caseIds: suite.caseIds },
      },
    };
  },
});
