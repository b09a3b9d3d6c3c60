import { isBlank } from "../answers/read";
import type { Field, Page, Task } from "../model/form";
import type { Surroundings } from "./context";
import type { TaskStatus } from "./events";
import type { Memory, Place } from "./memory";
import { asBefore, submitPage, type FieldError, type Respondent, type Typed } from "./page";
import { Router, type RowsStop, type Stop } from "./router";

const keyOf = ({ page, row, task }: Place) => `${row}\n${task?.id}\n${page.id}`;

export const isAt = (stop: Stop, { page, row }: Place) =>
  stop.kind === "page" && stop.page === page && stop.row === row;

/**
 * One pass through the form from its start. It only goes forwards: to go back, a journey starts a new walk, which
 * passes saved pages again as far as they still hold. That is why an abandoned answer can reach nothing.
 */
export class Walk {
  readonly router: Router;
  readonly tasks = new Map<string, TaskStatus>();
  /** The pages passed so far. */
  readonly trail = new Map<string, Place>();
  /** Where the back link leads. */
  previous?: Place;
  at: Stop;
  private beforeList?: Place;
  private halt?: Task;
  private surveying = false;

  /** At the list that has `haltAt`, that task and those after it are left unread, so that it can be opened. */
  constructor(
    private readonly around: Surroundings,
    private readonly memory: Memory,
    { emit, haltAt }: { emit?: Router["emit"]; haltAt?: Task },
  ) {
    this.halt = haltAt;
    this.router = new Router(around);
    this.router.emit = emit;
    this.at = this.router.arrive(around.form.start, around.form.start);
    this.settle(this.at);
  }

  /** The earlier place that a route has led back to. */
  get loop(): Place | undefined {
    if (this.at.kind !== "page") return undefined;
    return this.trail.get(keyOf(this.at)) ?? this.trail.get(keyOf({ ...this.at, task: undefined }));
  }

  private isDone = (id: string) => this.tasks.get(id) === "completed" || this.tasks.get(id) === "notApplicable";

  private settle(stop: Stop) {
    this.at = stop;
    if (this.surveying) return;
    if (stop.kind === "taskDone" && stop.task) {
      this.tasks.set(stop.task.id, "completed");
      this.survey(stop.page, stop.page.tasks.indexOf(stop.task) + 1);
    } else if (stop.kind === "page" && stop.page.kind === "taskList" && !this.loop) {
      if (stop.task) return void (this.at = { ...stop, kind: "deadEnd" });
      this.beforeList = this.previous;
      this.survey(stop.page, 0);
    }
  }

  /** Reads tasks in the order listed, so each sees the answers of those before it, whichever was filled in first. */
  private survey(list: Page, from: number) {
    const { router } = this;
    const { emit } = router;
    [this.surveying, router.emit] = [true, undefined];
    for (const task of list.tasks.slice(from)) {
      if (task === this.halt) break;
      if (!router.context.holds(list, task.when)) this.tasks.set(task.id, "notApplicable");
      else if (!task.after.every(this.isDone)) this.tasks.set(task.id, "cannotStart");
      else {
        const passed = this.trail.size;
        this.open(task);
        this.replay(() => false);
        router.leaveRow({ keep: false });
        const unfinished = this.trail.size > passed ? "inProgress" : "notStarted";
        this.tasks.set(task.id, this.at.kind === "taskDone" ? "completed" : unfinished);
      }
    }
    [this.surveying, router.emit, router.task] = [false, emit, undefined];
    [this.at, this.previous] = [{ kind: "page", page: list }, this.beforeList];
  }

  open(task: Task) {
    if (task === this.halt) this.halt = undefined;
    this.tasks.set(
      task.id,
      this.memory.sheetAt({ page: task.start })?.submissions.has(task.start) ? "inProgress" : "notStarted",
    );
    [this.router.task, this.previous] = [task, { page: task.list }];
    this.settle(this.router.arrive(task.start, task.list));
  }

  addRow(stop: RowsStop): FieldError[] {
    const { id, max } = stop.repeat;
    if (stop.rows >= max)
      return [{ pageId: stop.page.id, fieldId: id, code: "maxRows", message: `Add at most ${max} rows.` }];
    this.settle(this.router.addRow(stop));
    return [];
  }

  leaveRows(stop: RowsStop): FieldError[] {
    const { id, min } = stop.repeat;
    if (stop.rows < min)
      return [{ pageId: stop.page.id, fieldId: id, code: "minRows", message: `Add at least ${min} rows.` }];
    this.memory.finished.add(stop.repeat);
    this.settle(this.router.arrive(stop.onward, stop.page));
    return [];
  }

  private openTasks = ({ id: pageId, tasks }: Page): FieldError[] =>
    tasks
      .filter(({ id, required }) => required && !this.isDone(id))
      .map(({ id, title = id }) => ({ pageId, fieldId: id, code: "taskIncomplete", message: `Complete "${title}".` }));

  /** Moves on if the page is accepted. */
  submit(respondent: Respondent): { errors: FieldError[]; typed?: Typed; accepted: boolean } {
    const { page, row, task } = this.at;
    const place = { page, row, task };
    const blocked = this.openTasks(page);
    if (blocked.length > 0) return { errors: blocked, accepted: false };
    const isOnlyRow = page.repeat?.min === 0 && this.memory.rowsOf(page.repeat).length <= 1;
    const mayGiveNoRows = isOnlyRow && this.router.isAtFirstRow === page && page.fields.length > 0;
    // An answer can be taken only once.
    const first = mayGiveNoRows ? page.fields.map(respondent.answer) : undefined;
    const givesNoRows = first?.every(isBlank);
    const answer = first ? (field: Field) => first[page.fields.indexOf(field)] : respondent.answer;
    const { errors, typed, calls } =
      first && givesNoRows
        ? { errors: [], typed: first, calls: new Map() }
        : submitPage(page, this.router.context, this.around, { answer, call: respondent.call });
    if (!calls) return { errors, typed, accepted: false };
    this.memory.save(place, { typed, calls });
    if (givesNoRows) this.router.giveNoRows();
    if (task) this.tasks.set(task.id, "inProgress");
    this.trail.set(keyOf(place), (this.previous = place));
    this.settle(this.router.leave(page));
    return { errors, accepted: true };
  }

  hasSavedRowAfter = (stop: RowsStop) => this.memory.rowsOf(stop.repeat).length > stop.rows;

  /** Passes saved pages unseen, until `done` or until one needs the respondent. */
  replay(done: (stop: Stop) => boolean) {
    const { emit } = this.router;
    this.router.emit = undefined;
    while (!done(this.at) && !this.loop && this.passAgain());
    this.router.emit = emit;
  }

  private passAgain(): boolean {
    const { at } = this;
    if (at.kind === "rows") {
      if (!this.hasSavedRowAfter(at)) return this.memory.finished.has(at.repeat) && this.leaveRows(at).length === 0;
      return this.addRow(at).length === 0;
    }
    const saved = at.kind === "page" ? this.memory.sheetAt(at)?.submissions.get(at.page) : undefined;
    return saved !== undefined && this.submit(asBefore(saved, (field) => this.memory.typedAt(at, field))).accepted;
  }
}
