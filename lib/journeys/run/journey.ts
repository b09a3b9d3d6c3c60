import { StepFailure } from "@/lib/engine/failure";
import { Mistake } from "@/lib/engine/problem";
import type { Value } from "@/lib/engine/values";
import { todayInUtc } from "../answers/moments";
import type { Action, Field, Form, Page } from "../model/form";
import { Calls, type Mocks } from "./calls";
import type { Surroundings } from "./context";
import type { JourneyEvent, Status } from "./events";
import { Memory, type Place } from "./memory";
import { choicesOf, fillPage, type FieldError } from "./page";
import { isAt, Walk } from "./walk";

/** What a respondent can do. `answer` gives undefined for a field that keeps the value shown. */
export type Move =
  | { control: "submit"; answer?: (field: Field) => Value }
  | { control: "back" | "addRow" }
  | { control: "removeRow"; repeatIndex: number }
  | { control: "selectTask"; taskId: string }
  | { control: "change"; pageId: string; repeatIndex?: number };

export interface Outcome {
  status: Status;
  message?: string;
}

export interface JourneyOptions extends Pick<Surroundings, "onRead"> {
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
  private current?: Walk;
  private readonly memory = new Memory();
  private readonly around: Surroundings;
  private refused = new Map<string, Value>();
  /** The summary whose Change link was followed. */
  private returnTo?: Page;

  constructor(
    readonly form: Form,
    { today = todayInUtc(), mocks = {}, onRead }: JourneyOptions = {},
  ) {
    this.calls = new Calls(mocks);
    const meetUnsupported = (reason: string) => this.unsupported.add(reason);
    this.around = { form, today, move: { began: 0, built: 0 }, meetUnsupported, onRead };
    this.guard(() => {
      this.current = new Walk(this.around, this.memory, { emit: this.emit });
      this.show();
    });
  }

  /** Undefined only where the form failed before its first page. */
  get walk() {
    return this.current;
  }

  /** The IDs of the pages shown. A page that comes back with errors is not counted again. */
  get route() {
    return this.events.filter(({ type }) => type === "shown").map(({ pageId }) => pageId);
  }

  /** An answer, a repeat's rows, an action's result or a named condition, as the route now stands. */
  read(name: string): Value {
    let value: Value;
    this.guard(() => (value = this.current?.router.context.global(name)));
    return value;
  }

  /** The fields to draw, were these the answers so far: each with its value and the choices on offer. */
  fields(answer?: (field: Field) => Value) {
    const walk = this.current;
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
    const walk = this.current;
    if (this.ended || !walk || (move.control === "submit" && walk.at.page.kind === "exit")) return;
    [this.held, this.errors] = [undefined, []];
    this.guard(() => {
      if (move.control === "submit") this.submit(walk, move.answer);
      else {
        this.emit({ type: "control", pageId: walk.at.page.id, detail: move.control });
        const why = this.navigate(walk, move);
        if (why) this.held = { status: "needsInput", message: why };
      }
      if (!this.held) this.show();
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
    const given = answer?.(field);
    if (given !== undefined) return given;
    const typed = this.refused.has(field.id) ? this.refused : this.memory.sheetAt(place)?.typed;
    return typed?.has(field.id) ? typed.get(field.id) : field.source.default;
  }

  private call = (action: Action, payload: string) => {
    const { id, source, page } = action;
    if (source.unsupported) this.unsupported.add(`Action "${id}": ${source.unsupported}`);
    const { result, invocation } = this.calls.make(action, payload);
    if (result) this.emit({ type: "action", pageId: page.id, detail: id });
    if (result && (result.ok || source.onError === "continue")) return result;
    this.held = result
      ? { status: "actionFailed", message: `The action "${id}" failed.` }
      : { status: "needsMock", message: `Give mocks.actions["${id}"] a fixture for invocation ${invocation}.` };
  };

  private submit(walk: Walk, given?: (field: Field) => Value) {
    const { at } = walk;
    const typed = new Map<string, Value>();
    const answer = (field: Field) => {
      if (!typed.has(field.id)) typed.set(field.id, this.valueOf(at, field, given));
      return typed.get(field.id);
    };
    this.errors = at.kind === "rows" ? walk.leaveRows(at) : walk.submit({ answer, call: this.call }).errors;
    for (const error of this.errors) {
      this.validation.push(error);
      this.emit({ type: "invalid", pageId: error.pageId, repeatIndex: error.repeatIndex, detail: error.fieldId });
      this.held ??= { status: "validationStopped", message: error.message };
    }
    if (this.held) this.refused = typed;
    else if (this.returnTo) walk.replay(({ page }) => page === this.returnTo);
  }

  private seek(place: Place) {
    const walk = (this.current = new Walk(this.around, this.memory, { haltAt: place.task }));
    const { task } = place;
    if (task) {
      walk.replay((stop) => isAt(stop, { page: task.list }));
      walk.open(task);
    }
    walk.replay((stop) => isAt(stop, place));
    walk.router.emit = this.emit;
    return walk;
  }

  /** Returns why the move cannot be made here. */
  private navigate(walk: Walk, move: Exclude<Move, { control: "submit" }>): string | undefined {
    const { at, previous } = walk;
    if (move.control === "back") {
      const place =
        this.returnTo && at.kind === "page" && this.changing && isAt(at, this.changing)
          ? { page: this.returnTo }
          : previous;
      if (!place) return `"${at.page.id}" has no back link.`;
      this.seek(place);
    } else if (move.control === "change") {
      const { pageId, repeatIndex = 0 } = move;
      const place = [...walk.trail.values()].find(({ page, row = 0 }) => page.id === pageId && row === repeatIndex);
      if (at.page.kind !== "summary" || !place) return `"${at.page.id}" has no link to change "${pageId}".`;
      [this.returnTo, this.changing] = [at.page, place];
      this.seek(place);
    } else if (move.control === "selectTask") {
      const task = at.page.tasks.find(({ id }) => id === move.taskId);
      const status = walk.tasks.get(move.taskId);
      if (!task) return `"${at.page.id}" does not list the task "${move.taskId}".`;
      if (status === "cannotStart" || status === "notApplicable") return `The task "${task.id}" is ${status}.`;
      const fresh = (this.current = new Walk(this.around, this.memory, { haltAt: task }));
      fresh.replay((stop) => isAt(stop, at));
      fresh.router.emit = this.emit;
      fresh.open(task);
    } else if (at.kind !== "rows") return `"${at.page.id}" is not showing its rows.`;
    else if (move.control === "removeRow") {
      const [removed] = this.memory.rowsOf(at.repeat).splice(move.repeatIndex, 1);
      if (!removed) return `"${at.repeat.id}" has no row ${move.repeatIndex}.`;
      this.seek({ page: at.first, row: 0, task: at.task }).replay(({ kind }) => kind === "rows");
    } else if (at.rows < at.repeat.max) walk.addRow(at);
    else {
      const message = `"${at.repeat.id}" takes at most ${at.repeat.max} rows.`;
      this.errors = [{ pageId: at.page.id, fieldId: at.repeat.id, code: "maxRows", message }];
      this.validation.push(...this.errors);
      this.held = { status: "validationStopped", message };
    }
  }

  private changing?: Place;

  private show() {
    let walk = this.current as Walk;
    if (walk.at.kind === "rows") walk.replay((stop) => stop.kind === "rows" && !walk.hasSavedRowAfter(stop));
    if (walk.loop) walk = this.seek(walk.loop);
    const { kind, page, row } = walk.at;
    this.refused = new Map();
    if (page === this.returnTo) this.returnTo = undefined;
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
