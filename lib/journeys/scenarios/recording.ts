import type { Value } from "@/lib/engine/values";
import { isJsonObject, type Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { todayInUtc } from "../answers/moments";
import { ACTIONS, type Fixture } from "../model/action";
import type { Form } from "../model/form";
import { Journey, type Move } from "../run/journey";
import type { Stop } from "../run/router";
import { keysOf } from "./check";
import { visitKey } from "./play";
import type { Assertion, Scenario, Step } from "./schema";

/** A journey that a person drives, kept so that it can be saved as a scenario which replays it. */
export class Recording {
  readonly journey: Journey;
  moves = 0;
  private readonly answers = new Map<string, Json>();
  private readonly steps: Step[] = [];
  private readonly visits = new Map<string, number>();
  /** A fixture that succeeds, for each action that has no mock of its own. */
  private readonly fixtures: [string, Fixture][];

  constructor(
    readonly form: Form,
    readonly today = todayInUtc(),
  ) {
    const unmocked = [...form.actions.values()].filter(({ source }) => !source.mock);
    this.fixtures = unmocked.map(({ id, source }) => [id, ACTIONS[source.type].sample]);
    this.journey = new Journey(form, { today, mocks: { actions: Object.fromEntries(this.fixtures) } });
  }

  private placeOf(at: Stop): Step {
    return { pageId: at.page.id, visit: (this.visits.get(visitKey(at)) ?? 0) + 1, repeatIndex: at.row };
  }

  private make(move: Move, step: (place: Step, at: Stop) => Step | undefined) {
    const at = this.journey.walk?.at;
    if (!at || this.journey.ended) return;
    const place = this.placeOf(at);
    const made = step(place, at);
    if (made) this.steps.push(made);
    this.visits.set(visitKey(at), place.visit ?? 1);
    this.moves++;
    this.journey.move(move);
  }

  /** `typed` replaces the values shown. A first answer needs no step, so a long form stays within the limit of steps. */
  submit(typed: ReadonlyMap<string, Value> = new Map()) {
    const { journey, answers } = this;
    const shown = new Map(journey.fields(({ id }) => typed.get(id)).map(({ field, value }) => [field.id, value ?? ""]));
    this.make({ control: "submit", answer: ({ id }) => shown.get(id) }, (place, { kind, page }) => {
      if (kind === "rows") return undefined;
      const again = [...shown].filter(([id]) => page.repeat || (answers.has(id) && typed.has(id)));
      if (!page.repeat) for (const [id, value] of shown) if (!answers.has(id)) answers.set(id, value);
      if (again.length > 0) return { ...place, answers: Object.fromEntries(again) };
      return journey.held || page.kind === "taskList" ? place : undefined;
    });
  }

  /** A scenario cannot go back from a list of rows. */
  follow(link: Exclude<Move, { control: "submit" }>) {
    this.make(link, ({ pageId, visit, repeatIndex }) => {
      if (link.control === "addRow" || link.control === "removeRow") return { pageId, ...link };
      if (link.control !== "change") return { pageId, visit, repeatIndex, ...link };
      return { pageId, visit, targetPageId: link.pageId, repeatIndex: link.repeatIndex };
    });
  }

  /** Without assertions. Undefined at a list of rows, where a scenario cannot stop. */
  scenario(): Omit<Scenario, "id"> | undefined {
    const { walk, ended, held, calls } = this.journey;
    if (walk?.at.kind === "rows" && !ended) return undefined;
    const stop: Step[] = walk && !ended && !held ? [{ ...this.placeOf(walk.at), control: "stop" }] : [];
    const used = this.fixtures.filter(([id]) => calls.made.some(({ actionId }) => actionId === id));
    const steps = [...this.steps, ...stop];
    return {
      today: this.today,
      answers: Object.fromEntries(this.answers),
      steps: steps.length > 0 ? steps : undefined,
      mocks: used.length > 0 ? { actions: Object.fromEntries(used) } : undefined,
      maxTransitions: this.moves > LIMITS.transitions ? LIMITS.maxTransitions : undefined,
    };
  }

  /** All that can be asserted of the journey so far, with what matters most first. */
  observations(): Assertion[] {
    const { journey, form } = this;
    const { status = "stopped" } = journey.ended ?? journey.held ?? {};
    const refusals = new Map(journey.validation.map((error) => [`${error.fieldId}\n${error.code}`, error]));
    const answered = [...form.fields.keys(), ...form.repeats.keys()].filter(
      (id) => journey.walk?.router.context.has(id) && keysOf(form, id)?.[0] === id,
    );
    return [
      status === "completed" ? { kind: "completed", value: true } : { kind: "status", value: status },
      { kind: "route", value: journey.route },
      ...[...refusals.values()].map(({ fieldId, code }): Assertion => ({ kind: "validationFailure", fieldId, code })),
      ...journey.calls.made.map(({ actionId, invocation, payload }): Assertion => {
        return { kind: "action", actionId, invocation, payload: isJsonObject(payload) ? payload : undefined };
      }),
      ...[...(journey.walk?.tasks ?? [])].map(([taskId, value]): Assertion => ({ kind: "taskStatus", taskId, value })),
      ...answered.map((path): Assertion => ({ kind: "value", path, value: journey.read(path) ?? null })),
    ];
  }
}
