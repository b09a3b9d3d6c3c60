import { Readings } from "../answers/readings";
import type { Form } from "../model/form";
import { Answers } from "./answers";
import { checkScenario } from "./check";
import { play, type Player } from "./play";
import { judge, type ScenarioResult } from "./run";
import type { Defaults, Scenario } from "./schema";

/**
 * Checks every scenario, and then runs each. A scenario replaces the defaults answer by answer, repeat by repeat and
 * action by action, and anything else whole.
 */
export async function runBatch(
  form: Form,
  scenarios: Scenario[],
  { answers = {}, ...defaults }: Defaults & Pick<Scenario, "maxTransitions" | "output">,
  pace: Player["pace"],
) {
  const whole = scenarios.map((scenario): Scenario => {
    const actions = { ...defaults.mocks?.actions, ...scenario.mocks?.actions };
    return {
      ...defaults,
      ...scenario,
      repeatRows: { ...defaults.repeatRows, ...scenario.repeatRows },
      mocks: { ...defaults.mocks, ...scenario.mocks, actions },
    };
  });
  checkScenario(form, { id: "defaults", answers }, "defaults.");
  for (const scenario of whole) checkScenario(form, scenario);
  const player = { pace, shared: new Answers(form, answers), readings: new Readings() };
  const results: ScenarioResult[] = [];
  for (const scenario of whole) results.push(judge(scenario, await play(form, scenario, player)));
  return results;
}
