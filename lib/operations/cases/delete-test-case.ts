import { z } from "zod";
import { caseTarget, findCaseToChange } from "@/lib/cases/find";
import { removeCase } from "@/lib/cases/save";
import * as fields from "@/lib/fields";
import { defineChange } from "../define";

export const deleteTestCase = defineChange({
  name: "delete_test_case",
  toolset: "cases",
  title: "Delete a test case",
  description:
    "Deletes a test case (caseId from get_test_cases) for good. Its results are kept, and whoever publishes its workflow next is told.",
  permission: "operate",
  action: "test_cases.deleted",
  destructive: true,
  input: { caseId: fields.caseId },
  output: z.object({ deleted: z.literal(true) }),
  async handle({ tx, caller }, { caseId }) {
    const { testCase, workflow } = await findCaseToChange(tx, caller, caseId);
    await removeCase(tx, caller, testCase);
    return {
      result: { deleted: true as const },
      entry: {
        summary: `deleted the test case “${testCase.name}”${workflow ? ` of “${workflow.name}”` : ""}`,
        target: caseTarget(testCase),
        before: { workflowId: testCase.workflowId, version: testCase.version },
      },
    };
  },
});
