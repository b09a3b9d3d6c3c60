import { LIMITS } from "@/lib/limits";
import type { Form } from "../model/form";
import { Journey, type JourneyOptions, type Move, type Outcome } from "../run/journey";
import type { Stop } from "../run/router";
import { answerIn, type Answers } from "./answers";
import { controlOf, type Scenario, type Step } from "./schema";
import { Script } from "./script";

export interface Played extends Outcome {
  journey: Journey;
  script: Script;
  transitions: number;
  stepsUsed: number;
  ranOutOfTime?: boolean;
}

export interface Player extends Pick<JourneyOptions, "onRead" | "readings"> {
  /** Those of a batch, for fields that the scenario does not answer. */
  shared?: Answers;
  /** Called before each move, to let other work run. Resolves to false once time is up. */
  pace(): boolean | Promise<boolean>;
  /** Makes up a step where the scenario has none. */
  improvise?(journey: Journey, at: Stop, visit: number): Step | undefined;
}

/** Visits are counted for each of these. */
export const visitKey = ({ kind, row, page }: Stop) => `${kind}\n${row}\n${page.id}`;

function applies(step: Step, at: Stop, visit: number, form: Form) {
  const control = controlOf(step);
  if (control === "addRow" || control === "removeRow") {
    const rowsNeeded = control === "removeRow" ? (step.repeatIndex ?? 0) + 1 : 0;
    return at.kind === "rows" && form.pages.get(step.pageId)?.repeat === at.repeat && at.rows >= rowsNeeded;
  }
  const inRow = control === "change" || (step.repeatIndex ?? at.row) === at.row;
  return at.kind === "page" && at.page.id === step.pageId && (step.visit ?? visit) === visit && inRow;
}

function moveFor(step: Step | undefined, at: Stop, script: Script): Move | "stop" {
  const control = step ? controlOf(step) : at.kind === "rows" && script.hasMoreRows(at.repeat) ? "addRow" : "submit";
  const { taskId = "", targetPageId = "", repeatIndex = 0, answers } = step ?? {};
  if (control === "stop") return control;
  if (control === "selectTask") return { control, taskId };
  if (control === "change") return { control, pageId: targetPageId, repeatIndex };
  if (control === "removeRow" && at.kind === "rows") script.removeRow(at.repeat, repeatIndex);
  if (control === "removeRow") return { control, repeatIndex };
  if (control !== "submit") return { control };
  const line = at.page.repeat && script.lineFor(at.page.repeat, at.row ?? 0);
  return {
    control,
    answer(field) {
      const first = script.take(field, line);
      const changed = answers && answerIn(answers, field);
      return changed === undefined ? first : changed;
    },
  };
}

/** Drives a fresh journey as the scenario says, until it ends or nothing says what to do next. */
export async function play(form: Form, scenario: Scenario, player: Player): Promise<Played> {
  const { steps = [], mocks, today, maxTransitions = LIMITS.transitions } = scenario;
  const journey = new Journey(form, { today, mocks, onRead: player.onRead, readings: player.readings });
  const script = new Script(form, scenario, player.shared);
  const visits = new Map<string, number>();
  let [transitions, stepsUsed] = [0, 0];
  const end = (outcome: Outcome): Played => ({ ...outcome, journey, script, transitions, stepsUsed });

  for (; journey.walk && !journey.ended; transitions++) {
    const { at, tasks } = journey.walk;
    const { held } = journey;
    const key = visitKey(at);
    const visit = (visits.get(key) ?? 0) + 1;
    visits.set(key, visit);
    if (held?.status === "needsInput") return end({ ...held, message: `steps[${stepsUsed - 1}]: ${held.message}` });
    if (held?.status === "needsMock") return end(held);

    const next = steps[stepsUsed];
    const step =
      next && applies(next, at, visit, form)
        ? steps[stepsUsed++]
        : held
          ? undefined
          : player.improvise?.(journey, at, visit);
    if (!step && held) return end(held);
    const open = at.page.tasks.filter(
      ({ id, required }) => required && ["notStarted", "inProgress"].includes(tasks.get(id) ?? ""),
    );
    if (!step && open.length > 0) {
      const example = JSON.stringify({ pageId: at.page.id, taskId: open[0]?.id });
      return end({ status: "needsInput", message: `Add a step that selects a task, such as ${example}.` });
    }

    const move = moveFor(step, at, script);
    if (move === "stop") return end({ status: "stopped" });
    if (transitions === maxTransitions)
      return end({ status: "limitReached", message: `It reached the limit of ${maxTransitions} transitions.` });
    const paced = player.pace();
    if (paced !== true && !(await paced))
      return { ...end({ status: "limitReached", message: "The call ran out of time." }), ranOutOfTime: true };
    journey.move(move);
  }
  return end(journey.ended ?? { status: "error" });
}
