import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import { requireSmall } from "@/lib/cases/check";
import { insertCase } from "@/lib/cases/save";
import { checkCaseScenario } from "@/lib/cases/types/journey";
import { counted } from "@/lib/counted";
import * as fields from "@/lib/fields";
import { scenariosOfForm } from "@/lib/forms/cases";
import { findForm, formTarget, loadForm } from "@/lib/forms/find";
import { pacer } from "@/lib/forms/pace";
import { todayInUtc } from "@/lib/journeys/answers/moments";
import type { Form } from "@/lib/journeys/model/form";
import { scenarioSchema } from "@/lib/journeys/scenarios/schema";
import { exploredName, samenessOf } from "@/lib/journeys/scenarios/words";
import { LIMITS } from "@/lib/limits";
import { CASE_CREATED } from "../cases/changes";
import { commit, defineTask } from "../define";

const tool = { name: "save_form_cases", action: CASE_CREATED } as const;

async function explored(workspaceId: string, form: Form) {
  const { explore } = await import("@/lib/journeys/explore/explore");
  const { scenarios } = await explore(form, todayInUtc(), pacer(workspaceId, LIMITS.journeyMs));
  return scenarios.map((scenario) => ({ ...scenario, id: exploredName(form, scenario) }));
}

export const saveFormCases = defineTask({
  ...tool,
  toolset: "journeys",
  title: "Save scenarios as test cases",
  description:
    "Saves scenarios of a form (formId from list_forms) as JOURNEY cases, all or none, for run_form_cases, suites and the trends. " +
    "Without scenarios it saves all that explore_form finds. One that a case of the form already holds is not saved again.",
  permission: "edit",
  input: {
    formId: fields.formId,
    scenarios: z
      .array(scenarioSchema.extend({ id: fields.name.describe("Becomes the case's name.") }))
      .min(1)
      .max(LIMITS.casesPerForm)
      .optional()
      .describe("As testJourney takes them, each with at least one assertion."),
  },
  output: z.object({
    caseIds: z.array(z.number()).describe("The case of each scenario, in their order."),
    created: z.number().describe("How many of those are new."),
  }),
  async handle({ caller }, { formId, scenarios: given }) {
    const { form } = await inWorkspace(caller.workspace.id, (tx) => loadForm(tx, caller, formId));
    const scenarios = given ?? (await explored(caller.workspace.id, form));
    for (const scenario of scenarios) {
      requireSmall(scenario);
      checkCaseScenario(form, scenario);
    }
    const match = { anyDay: !given };
    return commit(caller, tool, async (tx) => {
      const stored = await findForm(tx, caller, formId, { lock: true });
      const saved = [...(await scenariosOfForm(tx, caller, formId))];
      const known = new Map(saved.map(([id, scenario]) => [samenessOf(scenario, match), id]));
      const before = known.size;
      const caseIds: number[] = [];
      for (const { id: name, ...scenario } of scenarios) {
        const sameness = samenessOf(scenario, match);
        const content = { name, description: "", spec: { formId, scenario }, readStore: false };
        const id = known.get(sameness) ?? (await insertCase(tx, caller, null, { type: "JOURNEY", ...content })).id;
        known.set(sameness, id);
        caseIds.push(id);
      }
      const created = known.size - before;
      const summary = `saved ${counted(created, "test case")} for the form “${stored.name}”`;
      return {
        result: { caseIds, created },
        entry: created === 0 ? null : { summary, target: formTarget(stored), after: { created } },
      };
    });
  },
});
