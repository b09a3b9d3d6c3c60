import { SERVER } from "@/lib/cases/types/kind";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { caseIdsOfForm } from "@/lib/forms/cases";
import { findForm } from "@/lib/forms/find";
import { lockPlans } from "@/lib/plans/rows";
import { EXECUTION_STARTED, startExecution } from "@/lib/plans/run/start";
import { DEFAULT_SETTINGS } from "@/lib/plans/settings";
import { named } from "@/lib/plans/targets";
import { defineChange } from "../define";
import { startedChange, startedSchema } from "../plans/present-execution";

export const runFormCases = defineChange({
  name: "run_form_cases",
  toolset: "journeys",
  title: "Run a form's test cases",
  description:
    "Runs all the JOURNEY cases of a form (formId from list_forms) on its newest revision, and returns at once. Nothing is sent, " +
    "and the results go to the trends. Pass its id to get_test_plan_execution_status with waitSeconds, then call list_form_cases.",
  permission: "test",
  action: EXECUTION_STARTED,
  input: { formId: fields.formId },
  output: startedSchema,
  async handle({ tx, caller }, { formId }) {
    await lockPlans(tx, caller.workspace.id);
    const { name } = await findForm(tx, caller, formId);
    const caseIds = await caseIdsOfForm(tx, caller, formId);
    if (caseIds.length === 0)
      throw new Refusal("INVALID_INPUT", `“${name}” has no test case to run.`, "Add some with save_form_cases.");
    const head = { planId: null, name, trigger: "manual", settings: DEFAULT_SETTINGS } as const;
    const items = caseIds.map((caseId) => ({ caseId, suiteId: null, suiteName: null, target: named(SERVER) }));
    return startedChange(await startExecution(tx, caller, head, items));
  },
});
