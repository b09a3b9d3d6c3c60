import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import { shorten } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { loadForm } from "@/lib/forms/find";
import { pacer } from "@/lib/forms/pace";
import type { Form } from "@/lib/journeys/model/form";
import { checkScenario } from "@/lib/journeys/scenarios/check";
import { runScenario, type ScenarioResult } from "@/lib/journeys/scenarios/run";
import { type Scenario, scenarioSchema } from "@/lib/journeys/scenarios/schema";
import { assertionInWords, ENDINGS, findingInWords } from "@/lib/journeys/scenarios/words";
import { LIMITS } from "@/lib/limits";
import { CASE_OUTDATED, type Verdict } from "../judge";
import { defineCaseKind, type StepResult } from "./kind";

export const journeySpecSchema = z.strictObject({
  formId: fields.formId,
  scenario: scenarioSchema.partial({ id: true }).describe("As testJourney takes one, with at least one assertion."),
});
export type JourneySpec = z.infer<typeof journeySpecSchema>;

export function checkCaseScenario(form: Form, { id = "scenario", ...scenario }: JourneySpec["scenario"]) {
  checkScenario(form, { id, ...scenario });
  if (scenario.assertions?.length) return;
  throw new Refusal(
    "INVALID_INPUT",
    `Scenario "${id}" has no assertion, so it could never pass.`,
    'Add one, such as {"kind": "completed"}.',
  );
}

/** The journey itself, and then each assertion. */
function stepsOf({ assertions = [] }: Scenario, result: ScenarioResult, durationMs: number): StepResult[] {
  const { status, message, route } = result.execution;
  const errors = result.validation.slice(0, LIMITS.mismatchesPerResult).map((error) => shorten(error.message, 200));
  const journey = {
    name: `The journey ${ENDINGS[status]}`,
    status: result.incomplete.length > 0 ? "failed" : "passed",
    durationMs,
    message: result.incomplete[0],
    details: { status, message: message ?? null, route, errors },
  } as const;
  const checks = assertions.map((assertion, index) => {
    const { outcome = "unknown", actual } = result.assertions[index] ?? {};
    return {
      name: assertionInWords(assertion),
      status: outcome === "unknown" ? ("skipped" as const) : outcome,
      durationMs: 0,
      message: outcome === "failed" ? findingInWords(assertion, actual) : undefined,
    };
  });
  return [journey, ...checks].map((step, index) => ({ stepNumber: index + 1, ...step }));
}

function verdictOf({ verdict, execution, assertions, incomplete }: ScenarioResult, steps: StepResult[]): Verdict {
  if (verdict !== "failed")
    return {
      outcome: verdict,
      ...(verdict === "incomplete" && { cause: "UNVERIFIED", message: incomplete.join(" ") }),
    };
  const first = assertions.findIndex(({ outcome }) => outcome === "failed");
  const { name, message } = steps[first + 1] ?? {};
  return {
    outcome: "failed",
    cause: "ASSERTION_FAILED",
    message: `Expected: ${name}. ${message} ${shorten(execution.message ?? "", 300)}`.trim(),
  };
}

export const journeyCase = defineCaseKind({
  spec: journeySpecSchema,
  mode: () => "preview",
  check: async ({ formId, scenario }, { tx, caller }) =>
    checkCaseScenario((await loadForm(tx, caller, formId)).form, scenario),
  async run(spec, { testCase, seat, revision, signal }) {
    const { form, tested } = await inWorkspace(seat.workspace.id, (tx) =>
      loadForm(tx, seat, spec.formId, revision ?? undefined),
    );
    const ranOn = { form: { name: form.definition.name, revision: tested.versionNum } };
    const scenario = { ...spec.scenario, id: testCase.name };
    try {
      checkScenario(form, scenario);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { ...ranOn, outcome: "errored", cause: CASE_OUTDATED, message: error.message, steps: [] };
    }
    const [began, pace] = [performance.now(), pacer(seat.workspace.id, LIMITS.journeyMs)];
    const result = await runScenario(form, scenario, () => !signal.aborted && pace());
    const steps = stepsOf(scenario, result, Math.round(performance.now() - began));
    return { ...ranOn, ...verdictOf(result, steps), steps };
  },
});
