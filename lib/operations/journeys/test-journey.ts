import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { pacer } from "@/lib/forms/pace";
import { todayInUtc } from "@/lib/journeys/answers/moments";
import type { Form } from "@/lib/journeys/model/form";
import { key } from "@/lib/journeys/model/names";
import { runBatch } from "@/lib/journeys/scenarios/batch";
import { requireAtMost } from "@/lib/journeys/scenarios/check";
import { resultSchema, type Verdict } from "@/lib/journeys/scenarios/run";
import { defaultsSchema, limitsSchema, outputSchema, scenarioSchema } from "@/lib/journeys/scenarios/schema";
import { LIMITS } from "@/lib/limits";
import { responseBudget } from "../budget";
import { defineTask } from "../define";
import { fitLists, fitResults } from "./fit";
import { testedSchema, withForm } from "./shared";

const selector = z.array(key).max(LIMITS.journeySelectors).optional().describe("For describe. From its overview.");
const details = z.array(z.looseObject({ id: z.string() })).optional();

const forDescribe = { pageIds: selector, fieldIds: selector, actionIds: selector };
const forRun = {
  scenarios: z.array(scenarioSchema).min(1).optional().describe(`For run: at most ${LIMITS.scenariosPerCall}.`),
  defaults: defaultsSchema.optional().describe("Shared by the scenarios, which replace it key by key."),
  output: outputSchema.optional(),
  limits: limitsSchema.optional(),
};

const roomFor = (caller: Caller) => Math.min(responseBudget(caller), LIMITS.journeyResultBytes) - 1000;

async function run(form: Form, caller: Caller, input: z.infer<z.ZodObject<typeof forRun>>) {
  const { scenarios = [], defaults, output, limits: { maxTransitions, timeoutMs = LIMITS.journeyMs } = {} } = input;
  const invalid = (message: string) => new Refusal("INVALID_INPUT", message, 'The mode "describe" gives examples.');
  if (scenarios.length === 0) throw invalid("scenarios: Required for the mode run.");
  requireAtMost("scenarios", "scenarios", scenarios.length, LIMITS.scenariosPerCall);
  const twin = scenarios.find(({ id }, index) => scenarios.findIndex((other) => other.id === id) < index);
  if (twin) throw invalid(`scenarios: The id "${twin.id}" is used twice.`);

  const shared = { today: todayInUtc(), maxTransitions, output, ...defaults };
  const results = await runBatch(form, scenarios, shared, pacer(caller.workspace.id, timeoutMs));
  const count = (verdict: Verdict) => results.filter((result) => result.verdict === verdict).length;
  return {
    summary: {
      scenarios: results.length,
      passed: count("passed"),
      failed: count("failed"),
      incomplete: count("incomplete"),
      notAsserted: count("notAsserted"),
    },
    scenarios: fitResults(results, roomFor(caller)),
  };
}

async function describe(form: Form, caller: Caller, selectors: z.infer<z.ZodObject<typeof forDescribe>>) {
  const { describeForm } = await import("@/lib/journeys/describe");
  const whole = await describeForm(form, selectors, todayInUtc(), pacer(caller.workspace.id, LIMITS.journeyMs));
  const { fitted, cut } = fitLists(
    whole,
    ["pages", "fields", "actions", "repeats", "examples", "conditions"],
    roomFor(caller),
  );
  return { ...fitted, truncated: [...new Set([...whole.truncated, ...cut])] };
}

export const testJourney = defineTask({
  name: "testJourney",
  toolset: "journeys",
  title: "Test a form's journeys",
  description:
    "Fills in the newest revision of a form (formId from list_forms) as a respondent would, to prove its routes, validation, " +
    'task lists and actions. It sends nothing and stores nothing. Start with the mode "describe": without selectors it gives ' +
    "the pages, with them the fields and actions, and always example scenarios that pass. Then run scenarios with assertions. " +
    "A successful call is not a passed journey: read each verdict, which is passed, failed, incomplete or notAsserted. " +
    "After needsInput or needsMock, add the step or fixture that the message asks for, and run it again.",
  permission: "read",
  action: null,
  envelope: { mutatesForm: false, form: null, validationErrors: [] },
  input: {
    formId: fields.formId,
    org: fields.id("The same as teamId.").optional(),
    mode: z.enum(["run", "describe"]).default("run"),
    ...forDescribe,
    ...forRun,
  },
  output: z.object({
    mode: z.enum(["run", "describe"]),
    tested: testedSchema,
    summary: z
      .object({
        scenarios: z.number(),
        passed: z.number(),
        failed: z.number(),
        incomplete: z.number(),
        notAsserted: z.number(),
      })
      .optional(),
    scenarios: z.array(resultSchema).optional(),
    name: z.string().optional(),
    startPage: z.string().optional(),
    pages: details,
    fields: details,
    actions: details,
    repeats: details,
    conditions: details,
    examples: details.describe("Scenarios that were just run, and passed."),
    truncated: z
      .array(z.string())
      .optional()
      .describe("The lists that were cut short. Select fewer IDs, or call get_form."),
  }),
  async handle({ caller }, input) {
    const { mode, formId, org } = input;
    if (org !== undefined && org !== caller.workspace.id)
      throw new Refusal("INVALID_INPUT", "org and teamId name different workspaces.", "Give only one of them.");
    const stray = Object.keys(mode === "run" ? forDescribe : forRun).find((name) => name in input);
    if (stray)
      throw new Refusal("INVALID_INPUT", `${stray}: Does not apply to the mode ${mode}.`, "Remove it, or change mode.");
    return withForm(caller, formId, async ({ form, tested }) => ({
      mode,
      tested,
      ...(mode === "run" ? await run(form, caller, input) : await describe(form, caller, input)),
    }));
  },
});
