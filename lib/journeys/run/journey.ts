import { StepFailure } from "@/lib/engine/failure";
import { Mistake } from "@/lib/engine/problem";
import type { Value } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import { todayInUtc } from "../answers/moments";
import { Readings } from "../answers/readings";
import type { Action, Field, Form } from "../model/form";
import { Calls, type Mocks } from "./calls";
import type { Surroundings } from "./context";
import type { JourneyEvent, Status } from "./events";
import type { Place } from "./memory";
import { Navigator, type Link } from "./navigator";
import { choicesOf, fillPage, type FieldError } from "./page";

/** What a respondent can do. `answer` gives undefined for a field that keeps the value shown. */
export type Move = { control: "submit"; answer?: (field: Field) => Value } | { control: "addRow" } | Link;

export interface Outcome {
  status: Status;
  message?: string;
}

export interface JourneyOptions extends Partial<Pick<Surroundings, "onRead" | "readings">> {
  today?: string;
  mocks?: Mocks;
}

/** A respondent's way through a form, a move at a time. It is pure and synchronous, so a browser can drive it too. */
export class Journey {
  readonly events: JourneyEvent[] = [];
  /** Every refusal so far, and those of the page as it is shown now. */
  readonly validation: FieldError[] = [];
  errors: FieldError[] = [];
  readonly unsupported = new Set<string>();
  readonly calls: Calls;
  /** Set once no move can follow. */
  ended?: Outcome;
  /** Why the last move left the respondent where they were. */
  held?: Outcome;
  private navigator?: Navigator;
  private readonly around: Surroundings;
  /** What was typed on this showing of the page, and refused. */
  private refused?: Map<Field, Value>;

  constructor(
    readonly form: Form,
    { today = todayInUtc(), mocks = {}, onRead, readings = new Readings() }: JourneyOptions = {},
  ) {
    this.calls = new Calls(mocks);
    const meetUnsupported = (reason: string) => this.unsupported.add(reason);
    this.around = { form, today, readings, move: { began: 0, built: 0 }, meetUnsupported, onRead };
    this.guard(() => this.show((this.navigator = new Navigator(this.around, this.emit))));
  }

  /** Undefined only where the form failed before its first page. */
  get walk() {
    return this.navigator?.walk;
  }

  /** The IDs of the pages shown. A page that comes back with errors is not counted again. */
  get route() {
    return this.events.filter(({ type }) => type === "shown").map(({ pageId }) => pageId);
  }

  /** An answer, a repeat's rows, an action's result or a named condition, as the route now stands. */
  read(name: string): Value {
    let value: Value;
    this.guard(() => (value = this.walk?.router.context.global(name)));
    return value;
  }

  /** The fields to draw, were these the answers so far: each with its value and the choices on offer. */
  fields(answer?: (field: Field) => Value) {
    const { walk } = this;
    if (walk?.at.kind !== "page") return [];
    const shown: { field: Field; value: Value; choices: Field["choices"] }[] = [];
    const { context } = walk.router;
    this.guard(() =>
      fillPage(walk.at.page, context, this.around, (field) => {
        const value = this.valueOf(walk.at, field, answer);
        shown.push({ field, value, choices: choicesOf(field, context) });
        return value;
      }).undo(),
    );
    return shown;
  }

  move(move: Move) {
    const { navigator } = this;
    if (this.ended || !navigator || (move.control === "submit" && navigator.walk.at.page.kind === "exit")) return;
    [this.held, this.errors] = [undefined, []];
    this.guard(() => {
      const { walk } = navigator;
      if (move.control === "submit") this.submit(navigator, move.answer);
      else {
        this.emit({ type: "control", pageId: walk.at.page.id, detail: move.control });
        if (move.control === "addRow" && walk.at.kind === "rows") this.refuse(walk.addRow(walk.at));
        else {
          const message = move.control === "addRow" ? "No list of rows is shown." : navigator.follow(move);
          if (message) this.held = { status: "needsInput", message };
        }
      }
      if (!this.held) this.show(navigator);
    });
  }

  private emit = (event: JourneyEvent) => void this.events.push(event);

  private guard(work: () => void) {
    this.around.move = { began: performance.now(), built: 0 };
    try {
      work();
    } catch (error) {
      if (!(error instanceof StepFailure || error instanceof Mistake)) throw error;
      const isLimit = error.code === "LIMIT_EXCEEDED" || error instanceof Mistake;
      this.ended = { status: isLimit ? "limitReached" : "error", message: error.message };
    }
  }

  private valueOf(place: Place, field: Field, answer?: (field: Field) => Value): Value {
    let value = answer?.(field);
    if (value === undefined) value = this.refused?.get(field);
    if (value === undefined) value = this.navigator?.memory.typedAt(place, field);
    return value === undefined ? field.source.default : value;
  }

  private call = (action: Action, payload: Json) => {
    const { id, source, page } = action;
    if (source.unsupported) this.unsupported.add(`Action "${id}": ${source.unsupported}`);
    const { result, invocation } = this.calls.make(action, payload);
    if (result) this.emit({ type: "action", pageId: page.id, detail: id });
    if (result && (result.ok || source.onError === "continue")) return result;
    this.held = result
      ? { status: "actionFailed", message: `The action "${id}" failed.` }
      : { status: "needsMock", message: `Give mocks.actions["${id}"] a fixture for invocation ${invocation}.` };
  };

  private refuse(errors: FieldError[]) {
    this.errors = errors;
    for (const error of errors) {
      this.validation.push(error);
      this.emit({ type: "invalid", pageId: error.pageId, repeatIndex: error.repeatIndex, detail: error.fieldId });
      this.held ??= { status: "validationStopped", message: error.message };
    }
  }

  private submit(navigator: Navigator, given?: (field: Field) => Value) {
    const { walk } = navigator;
    const { at } = walk;
    const answer = (field: Field) => this.valueOf(at, field, given);
    const { errors, typed = [] } =
      at.kind === "rows" ? { errors: walk.leaveRows(at) } : walk.submit({ answer, call: this.call });
    this.refuse(errors);
    if (!this.held) return navigator.returnToSummary();
    this.refused ??= new Map();
    for (const [index, field] of at.page.fields.entries())
      if (typed[index] !== undefined) this.refused.set(field, typed[index]);
  }

  private show(navigator: Navigator) {
    const { kind, page, row } = navigator.settle();
    this.refused = undefined;
    if (kind === "completed") this.ended = { status: kind };
    if (kind === "deadEnd") this.ended = { status: kind, message: `No route leads on from "${page.id}".` };
    if (kind !== "page") return;
    this.emit({ type: "shown", pageId: page.id, repeatIndex: row });
    if (page.source.unsupported) this.unsupported.add(`Page "${page.id}": ${page.source.unsupported}`);
    if (page.kind === "confirmation") this.ended = { status: "completed" };
    // An exit keeps its back link.
    if (page.kind === "exit") this.held = { status: "exited" };
  }
}
