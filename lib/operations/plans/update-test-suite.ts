import { z } from "zod";
import { testSuites } from "@/db/schema/plans";
import { changesBetween } from "@/lib/activity/entry";
import { disarmPlans } from "@/lib/plans/disarm";
import { editedBy, isRow, lockPlans, targetOf } from "@/lib/plans/rows";
import { checkMembers, findSuite, requirePlace, type Suite, suiteTree } from "@/lib/plans/suites";
import { defineChange } from "../define";
import { disarmed, suiteFields, suiteId, tagsOf } from "./fields";
import { presentSuite, suiteSchema } from "./present-suite";

const editable = ({ name, description, tags, parentId, caseIds }: Suite) => ({
  name,
  description,
  tags,
  parentId,
  caseIds,
});

export const updateTestSuite = defineChange({
  name: "update_test_suite",
  toolset: "plans",
  title: "Change a test suite",
  description:
    "Changes or moves a test suite (suiteId from get_test_suites). Each field that is passed is replaced whole, and the rest stay.",
  permission: "edit",
  action: "test_suites.updated",
  destructive: true,
  input: { suiteId, ...z.object(suiteFields).partial().shape },
  output: suiteSchema.extend({ disarmed }),
  async handle({ tx, caller }, { suiteId, ...given }) {
    await lockPlans(tx, caller.workspace.id);
    const old = await findSuite(tx, caller, suiteId);
    const {
      name = old.name,
      description = old.description,
      parent_id: parentId = old.parentId,
      test_case_ids: ids,
    } = given;
    const suite: Suite = {
      ...{ ...old, name, description, parentId, ...editedBy(caller) },
      tags: tagsOf(given.tags ?? old.tags),
      caseIds: ids ? await checkMembers(tx, caller, old.type, ids, old.caseIds) : old.caseIds,
    };
    const changes = changesBetween(editable(old), editable(suite));
    const moved = parentId !== old.parentId;
    if (moved) requirePlace(await suiteTree(tx, old.workspaceId, old.versionId), suite);
    // Both the plans that it leaves and those that it joins.
    const sentences = moved || changes?.after.caseIds ? await disarmPlans(tx, caller, { suiteId }) : [];
    if (changes) await tx.update(testSuites).set(suite).where(isRow(testSuites, old));
    if (moved) sentences.push(...(await disarmPlans(tx, caller, { suiteId })));
    return {
      result: { ...(await presentSuite(tx, caller, changes ? suite : old)).summary, disarmed: sentences },
      entry: changes
        ? { summary: `changed the test suite “${name}”`, target: targetOf("test_suite", suite), ...changes }
        : null,
    };
  },
});
