import { findCaseToChange } from "@/lib/cases/find";
import { requireCaseData } from "@/lib/cases/hidden";
import { insertCase } from "@/lib/cases/save";
import * as fields from "@/lib/fields";
import { defineChange } from "../define";
import { CASE_CREATED, created } from "./changes";
import { caseName, caseSummary } from "./present";

export const duplicateTestCase = defineChange({
  name: "duplicate_test_case",
  toolset: "cases",
  title: "Duplicate a test case",
  description:
    "Copies a test case (caseId from get_test_cases), within its workflow if it has one. The copy has not run yet.",
  permission: "edit",
  action: CASE_CREATED,
  input: { caseId: fields.caseId, name: caseName.optional().describe('Default: its name, with "(copy)".') },
  output: caseSummary,
  async handle({ tx, caller }, { caseId, name }) {
    const { testCase, workflow } = await findCaseToChange(tx, caller, caseId);
    await requireCaseData(tx, caller, testCase);
    const { type, description, spec, readStore } = testCase;
    name ??= `${testCase.name.slice(0, 113).replace(/\p{Cs}$/u, "")} (copy)`;
    return created(
      await insertCase(tx, caller, workflow, { type, name, description, spec, readStore }),
      `from “${testCase.name}”`,
    );
  },
});
