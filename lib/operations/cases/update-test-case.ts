import { z } from "zod";
import { checkSpec } from "@/lib/cases/check";
import { findCaseToChange, hasWorkflow } from "@/lib/cases/find";
import { requireCaseData } from "@/lib/cases/hidden";
import { reviseCase } from "@/lib/cases/save";
import { checkOwnSpec, fieldsFor, specFields } from "@/lib/cases/types/fields";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { defineChange } from "../define";
import { CASE_UPDATED, revised } from "./changes";
import { caseDescription, caseName, revisedCase } from "./present";

const tool = "update_test_case";

export const updateTestCase = defineChange({
  name: tool,
  toolset: "cases",
  title: "Change a test case",
  description:
    "Changes a test case (caseId from get_test_cases). Each field that is passed is replaced whole, and the rest stay. " +
    "Unless only its name or description changes, a workflow's case must pass again before the workflow is published. " +
    "A change that could let it pass more easily is logged, and shown to whoever publishes next.",
  permission: "edit",
  action: CASE_UPDATED,
  destructive: true,
  input: {
    caseId: fields.caseId,
    baseVersion: z
      .int32()
      .min(1)
      .optional()
      .describe("The version that you read. A newer one is then not overwritten."),
    name: caseName.optional(),
    description: caseDescription.optional(),
    ...specFields,
  },
  output: revisedCase,
  async handle({ tx, caller }, { caseId, baseVersion, ...given }) {
    const { testCase: old, workflow } = await findCaseToChange(tx, caller, caseId);
    await requireCaseData(tx, caller, old);
    if (baseVersion !== undefined && baseVersion !== old.version) {
      const message = `The case is at version ${old.version}, not ${baseVersion}: ${old.updatedBy.name} has changed it.`;
      throw new Refusal(
        "REVISION_CONFLICT",
        message,
        "Read it again with get_test_case, and make your change to that.",
      );
    }
    const { name = old.name, description = old.description, ...changes } = given;
    const spec =
      workflow && hasWorkflow(old)
        ? await checkSpec(tx, caller, workflow, fieldsFor(old.type, changes), old.spec)
        : await checkOwnSpec(tx, caller, old.type, changes, old.spec);
    return revised(
      old,
      await reviseCase(tx, caller, old, { name, description, spec, readStore: old.readStore }, tool),
      "changed",
    );
  },
});
