import { z } from "zod";
import { checkSpec } from "@/lib/cases/check";
import { insertCase } from "@/lib/cases/save";
import { CASE_TYPES } from "@/lib/cases/types/all";
import { checkOwnSpec, fieldsFor, specFields } from "@/lib/cases/types/fields";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { defineChange } from "../define";
import { CASE_CREATED, created } from "./changes";
import { caseDescription, caseName, caseSummary } from "./present";

const TESTED = { API_TESTCASE: "an API", BROWSER: "a browser", MOBILE: "a phone or tablet", JOURNEY: "a form" };

export const createTestCase = defineChange({
  name: "create_test_case",
  toolset: "cases",
  title: "Create a test case",
  description:
    "Adds a test case. Each field's description starts with the types that take it. execute_test_case runs a case of any type, " +
    "and suites gather cases for a plan. A WORKFLOW case belongs to a workflow (workflowId from list_workflows): an input, and what the run must give, do and send. " +
    "It runs in preview unless writeMode says otherwise, and ignores pins. Mock each write whose answer a later step reads, " +
    "and script each Human Review: a result that rests on a placeholder is incomplete. " +
    "From now on, a revision of the workflow is published only once this case has passed on it (run_test_cases).",
  permission: "edit",
  action: CASE_CREATED,
  input: {
    name: caseName,
    type: z.enum(CASE_TYPES).default("WORKFLOW"),
    workflowId: fields.id("WORKFLOW. From list_workflows or create_workflow.").optional(),
    description: caseDescription.default(""),
    ...specFields,
  },
  output: caseSummary,
  async handle({ tx, caller }, { name, type, description, workflowId, ...rest }) {
    if (type !== "WORKFLOW") {
      const spec = await checkOwnSpec(tx, caller, type, { ...rest, workflowId });
      const testCase = await insertCase(tx, caller, null, { type, name, description, spec, readStore: false });
      return created(testCase, `for ${TESTED[type]}`);
    }
    const changes = fieldsFor(type, rest);
    if (!workflowId)
      throw new Refusal(
        "INVALID_INPUT",
        "workflowId: Required for the type WORKFLOW.",
        "list_workflows gives the IDs.",
      );
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    const spec = await checkSpec(tx, caller, workflow, changes);
    return created(
      await insertCase(tx, caller, workflow, { name, description, spec, readStore: false }),
      `for “${workflow.name}”`,
    );
  },
});
