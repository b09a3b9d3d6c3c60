// One journey with chosen values, played by the same code that plays a user's scenario.
import { identityOf } from "@/lib/engine/values";
import type { Json, JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { Fixture } from "../model/action";
import type { Form } from "../model/form";
import { play, type Played, type Player } from "../scenarios/play";
import type { Scenario, Step } from "../scenarios/schema";

export interface Attempt {
  played: Played;
  scenario: Scenario;
}

export async function attempt(
  form: Form,
  today: string,
  valueOf: (id: string) => Json,
  player: Player,
): Promise<Attempt> {
  const answersTo = (fields: Iterable<{ id: string }>): JsonObject =>
    Object.fromEntries([...fields].map(({ id }) => [id, valueOf(id)]));
  const repeatRows = [...form.repeats.values()].map(({ id, fields }) => {
    const row = answersTo(fields);
    return [id, Array.from({ length: Number(valueOf(id)) }, () => row)] as const;
  });
  const scenario: Scenario = {
    id: "attempt",
    today,
    answers: answersTo([...form.fields.values()].filter(({ page }) => !page.repeat)),
    repeatRows: Object.fromEntries(repeatRows),
    mocks: { actions: answersTo(form.actions.values()) as Record<string, Fixture> },
    maxTransitions: LIMITS.maxTransitions,
  };
  const steps: Step[] = [];
  const opened = new Set<string>();

  const improvise: Player["improvise"] = (journey, { kind, page, row }, visit) => {
    if (kind !== "page") return undefined;
    const tasks = journey.walk?.tasks;
    const task = page.tasks.find(
      ({ id }) => ["notStarted", "inProgress"].includes(tasks?.get(id) ?? "") && !opened.has(id),
    );
    // The same answers would go round a loop for ever.
    const isLoop = visit > 1 + page.tasks.length;
    if (isLoop) steps.push({ pageId: page.id, visit, repeatIndex: row, control: "stop" });
    else if (task && opened.add(task.id)) steps.push({ pageId: page.id, taskId: task.id });
    return isLoop || task ? steps.at(-1) : undefined;
  };
  const played = await play(form, scenario, { ...player, improvise });
  return { played, scenario: { ...scenario, steps } };
}

const unlessEmpty = <Item extends object>(item: Item) => (Object.keys(item).length > 0 ? item : undefined);

/** The attempt as a scenario to keep: only what it used, with assertions of what it did. */
export function asScenario({ played, scenario }: Attempt, id: string): Scenario {
  const { journey, script, status, transitions } = played;
  const { form, route, events, calls } = journey;
  const used = (answers: JsonObject = {}, line?: number) =>
    Object.fromEntries(Object.entries(answers).filter(([name]) => script.wasAsked(name, line)));
  const repeatRows = Object.entries(scenario.repeatRows ?? {}).flatMap(([name, rows]) => {
    const shown = events.filter(({ type, pageId }) => type === "shown" && form.pages.get(pageId)?.repeat?.id === name);
    const count = Math.max(0, ...shown.map(({ repeatIndex = 0 }) => repeatIndex + 1));
    return count === 0 ? [] : [[name, rows.slice(0, count).map(used)] as const];
  });
  const mocks = Object.entries(scenario.mocks?.actions ?? {}).filter(
    ([name, fixture]) =>
      calls.made.some(({ actionId }) => actionId === name) &&
      identityOf(fixture) !== identityOf(form.actions.get(name)?.source.mock),
  );
  return {
    id,
    today: scenario.today,
    answers: used(scenario.answers),
    repeatRows: unlessEmpty(Object.fromEntries(repeatRows)),
    steps: unlessEmpty(scenario.steps ?? []),
    mocks: mocks.length > 0 ? { actions: Object.fromEntries(mocks) } : undefined,
    maxTransitions: transitions > LIMITS.transitions ? LIMITS.maxTransitions : undefined,
    assertions: [
      status === "completed" ? { kind: "completed", value: true } : { kind: "status", value: status },
      { kind: "route", value: route },
    ],
  };
}
