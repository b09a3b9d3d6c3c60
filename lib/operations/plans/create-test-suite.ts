import { z } from "zod";
import { testSuites } from "@/db/schema/plans";
import { CASE_TYPES } from "@/lib/cases/types/all";
import { LIMITS } from "@/lib/limits";
import { disarmPlans } from "@/lib/plans/disarm";
import { editedBy, lockPlans, requireBelow, takeIds, targetOf } from "@/lib/plans/rows";
import { checkMembers, requirePlace, type Suite, suiteTree } from "@/lib/plans/suites";
import { findVersion } from "@/lib/plans/versions";
import { defineChange } from "../define";
import { disarmed, suiteFields, tagsOf, versionOrMain } from "./fields";
import { presentSuite, suiteSchema } from "./present-suite";

export const createTestSuite = defineChange({
  name: "create_test_suite",
  toolset: "plans",
  title: "Create a test suite",
  description:
    "Makes a named suite of test cases (test_case_ids from get_test_cases), all of one test_type. A suite may be empty, " +
    "and may be nested in one of any type. create_test_plan takes the id that it returns.",
  permission: "edit",
  action: "test_suites.created",
  input: {
    ...suiteFields,
    test_type: z.enum(CASE_TYPES).default("BROWSER"),
    description: suiteFields.description.default(""),
    tags: suiteFields.tags.optional(),
    parent_id: suiteFields.parent_id.default(0),
    workspace_version_id: versionOrMain,
  },
  output: suiteSchema.extend({ disarmed }),
  async handle({ tx, caller }, given) {
    const { name, description, test_type: type, parent_id: parentId, workspace_version_id: versionId } = given;
    const workspaceId = caller.workspace.id;
    await lockPlans(tx, workspaceId);
    await findVersion(tx, caller, versionId);
    const tree = await suiteTree(tx, workspaceId, versionId);
    requireBelow(tree.byId.size, LIMITS.suitesPerVersion, "suites in a version", "Delete one with delete_test_suite.");
    requirePlace(tree, { parentId, versionId });
    const suite: Suite = {
      ...{ workspaceId, versionId, parentId, name, description, type, createdAt: new Date(), ...editedBy(caller) },
      tags: tagsOf(given.tags ?? []),
      caseIds: await checkMembers(tx, caller, type, given.test_case_ids),
      id: await takeIds(tx, workspaceId, "suites"),
    };
    await tx.insert(testSuites).values(suite);
    const { summary } = await presentSuite(tx, caller, suite);
    return {
      result: { ...summary, disarmed: await disarmPlans(tx, caller, { suiteId: suite.id }) },
      entry: {
        summary: `created the test suite “${name}”`,
        target: targetOf("test_suite", suite),
        after: { type, parentId, versionId, caseCount: summary.caseCount },
      },
    };
  },
});
