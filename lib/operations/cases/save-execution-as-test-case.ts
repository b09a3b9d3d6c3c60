import { z } from "zod";
import { checkSpec } from "@/lib/cases/check";
import { cannotSave, specFromRun } from "@/lib/cases/from-run";
import { insertCase } from "@/lib/cases/save";
import { specSchema } from "@/lib/cases/spec";
import { isRefusal } from "@/lib/engine/failure";
import * as fields from "@/lib/fields";
import { requireCalls } from "@/lib/runs/hidden-calls";
import { requireData } from "@/lib/runs/hidden-data";
import { findRun } from "@/lib/runs/run";
import { findWorkflow } from "@/lib/workflows/find";
import { defineChange } from "../define";
import { CASE_CREATED, created } from "./changes";
import { caseDescription, caseName, caseSummary } from "./present";

export const saveExecutionAsTestCase = defineChange({
  name: "save_execution_as_test_case",
  toolset: "cases",
  title: "Save a run as a test case",
  description:
    "Turns a finished run of a whole workflow (executionId from run_workflow_test or list_workflow_executions) into a preview test case: " +
    "its input and its time, the answers of its outside calls as mocks, its reviews as scripted answers, and its output, route and writes as the " +
    "expectation, with secrets masked. A failed run gives a case that fails until the fault is fixed. Read notes.",
  permission: "edit",
  action: CASE_CREATED,
  input: {
    executionId: fields.executionId,
    name: caseName.optional().describe("Default: the time of the run."),
    description: caseDescription.default(""),
    assertionMode: specSchema.shape.assertionMode.optional().describe("Default: exact."),
    ignorePaths: specSchema.shape.ignorePaths.optional(),
  },
  output: caseSummary.extend({
    workflowId: z.string(),
    mockCount: z.number(),
    notes: z.array(z.string()).describe("What the case leaves out or cannot check."),
  }),
  async handle({ tx, caller }, { executionId, name, description, assertionMode, ignorePaths }) {
    const run = await findRun(tx, caller, { executionId });
    requireData(caller, run);
    requireCalls(run);
    const { trace, failure, readStore } = run;
    const again = "Test the whole workflow with run_workflow_test, and save that run.";
    if (run.start.partial) throw cannotSave("it ran only a part of its workflow.", again);
    if (!trace || (run.status !== "succeeded" && run.status !== "failed"))
      throw cannotSave(`its status is ${run.status}.`, again);
    if (failure && isRefusal(failure.code)) throw cannotSave(`a safeguard stopped it (${failure.code}).`, again);

    const workflow = await findWorkflow(tx, caller, run.workflowId, { lock: true });
    const { changes, notes } = await specFromRun(tx, caller, workflow, { ...run, trace });
    if (assertionMode && "expectedOutput" in changes) changes.assertionMode = assertionMode;
    const spec = await checkSpec(tx, caller, workflow, { ...changes, ignorePaths });
    name ??= `Run of ${run.createdAt.toISOString().slice(0, 19).replace("T", " ")} UTC`;
    const testCase = await insertCase(tx, caller, workflow, { name, description, spec, readStore });
    const { result, entry } = created(testCase, `from a run of “${workflow.name}”`);
    return { result: { ...result, workflowId: workflow.id, mockCount: spec.mocks.length, notes }, entry };
  },
});
