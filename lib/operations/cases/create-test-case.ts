import { z } from "zod";
import { checkSpec } from "@/lib/cases/check";
import { insertCase } from "@/lib/cases/save";
import { CASE_TYPES, specSchema } from "@/lib/cases/spec";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { defineChange } from "../define";
import { CASE_CREATED, created } from "./changes";
import { caseDescription, caseName, caseSummary } from "./present";

export const createTestCase = defineChange({
  name: "create_test_case",
  toolset: "cases",
  title: "Create a test case",
  description:
    "Adds a test case to a workflow (workflowId from list_workflows): an input, and what the run must give, do and send. " +
    "It runs in preview unless writeMode says otherwise, and ignores pins. Mock each write whose answer a later step reads, " +
    "and script each Human Review: a result that rests on a placeholder is incomplete. " +
    "From now on, a revision of the workflow is published only once this case has passed on it (run_test_cases).",
  permission: "edit",
  action: CASE_CREATED,
  input: {
    name: caseName,
    type: z.enum(CASE_TYPES).default("WORKFLOW"),
    workflowId: fields.workflowId,
    description: caseDescription.default(""),
    ...specSchema.partial().shape,
  },
  output: caseSummary,
  async handle({ tx, caller }, { name, description, workflowId, ...rest }) {
    const workflow = await findWorkflow(tx, caller, workflowId, { lock: true });
    const spec = await checkSpec(tx, caller, workflow, rest);
    return created(
      await insertCase(tx, caller, workflow, { name, description, spec, readStore: false }),
      `for “${workflow.name}”`,
    );
  },
});
