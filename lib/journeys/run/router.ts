import { StepFailure } from "@/lib/engine/failure";
import { templateError } from "@/lib/engine/templates/scope";
import { describe } from "@/lib/engine/values";
import type { Page, Repeat, Task } from "../model/form";
import { Context, type Surroundings } from "./context";
import type { JourneyEvent } from "./events";
import type { Place } from "./memory";

/** Where following routes comes to rest. At `rows`, the respondent adds a row or moves on to `onward`. */
export type Stop =
  | ({ kind: "page" } & Place)
  | ({ kind: "rows"; repeat: Repeat; first: Page; rows: number; onward: Page | undefined } & Place)
  | ({ kind: "completed" | "deadEnd" | "taskDone" } & Place);

export type RowsStop = Extract<Stop, { kind: "rows" }>;

const endsTask = ({ list, start }: Task, page: Page | undefined) =>
  !page ||
  page === list ||
  list.routes.some(({ to }) => to === page) ||
  (page !== start && list.tasks.some((other) => other.start === page));

/** Follows routes from one page to the next that is shown: past skipped pages, and into and out of repeats. */
export class Router {
  readonly context: Context;
  task?: Task;
  /** Unset while pages are passed again unseen. */
  emit?: (event: JourneyEvent) => void;
  /** `count` is fixed by the form, or is 0 where the respondent has no rows to give. */
  private group?: { repeat: Repeat; first: Page; row: number; count?: number };

  constructor(private readonly around: Surroundings) {
    this.context = new Context(around);
  }

  private nextAfter(page: Page): Page | undefined | "deadEnd" {
    const route = page.routes.findIndex(({ when }) => this.context.holds(page, when));
    this.emit?.(route < 0 ? { type: "noRoute", pageId: page.id } : { type: "route", pageId: page.id, route });
    return route < 0 ? (this.around.form.fallback ?? "deadEnd") : page.routes[route]?.to;
  }

  private rowCount(page: Page, { id, count, max }: Repeat) {
    if (!count) return undefined;
    const rows = this.context.decide(page, count) ?? 0;
    if (typeof rows !== "number" || !Number.isInteger(rows) || rows < 0)
      throw templateError(`The count of "${id}" must be a whole number, not ${describe(rows)}.`);
    if (rows > max) throw new StepFailure("LIMIT_EXCEEDED", `"${id}" asks for ${rows} rows, past the limit of ${max}.`);
    return rows;
  }

  private openRow(repeat: Repeat, first: Page, row: number, count?: number) {
    this.group = { repeat, first, row, count };
    this.context.openRow(repeat, row);
  }

  leaveRow({ keep }: { keep: boolean }) {
    this.context.closeRow({ keep });
    this.group = undefined;
  }

  /** The rest of the repeat's pages are passed over, and it has no rows. */
  giveNoRows() {
    if (this.group) this.group.count = 0;
  }

  get isAtFirstRow() {
    return this.group?.row === 0 && this.group.count === undefined ? this.group.first : undefined;
  }

  addRow({ repeat, first, rows, page }: RowsStop): Stop {
    this.openRow(repeat, first, rows);
    return this.arrive(first, page);
  }

  leave = (page: Page) => this.arrive(this.nextAfter(page), page);

  arrive(target: Page | undefined | "deadEnd", from: Page): Stop {
    const { task } = this;
    const skipped = new Set<Page>();
    for (let page = target; ;) {
      if (page === "deadEnd" || (page && skipped.has(page))) return { kind: "deadEnd", page: from, task };
      if (this.group && page?.repeat !== this.group.repeat && !(page?.kind === "exit" && !this.shows(page))) {
        const { repeat, first, row, count } = this.group;
        this.leaveRow({ keep: count !== 0 });
        if (page?.kind !== "exit") {
          if (count === undefined)
            return { kind: "rows", page: from, row, task, repeat, first, rows: row + 1, onward: page };
          if (row + 1 < count) {
            this.openRow(repeat, (page = first), row + 1, count);
            skipped.clear();
          }
        }
      }
      if (task && endsTask(task, page)) return { kind: "taskDone", page: task.list, task };
      if (!page) return { kind: "completed", page: from };
      if (this.shows(page)) {
        if (page.repeat && !this.group) this.openRow(page.repeat, page, 0, this.rowCount(page, page.repeat));
        if (this.group?.count !== 0) return { kind: "page", page, row: this.group?.row, task };
      }
      this.emit?.({ type: "skipped", pageId: page.id });
      skipped.add(page);
      page = this.nextAfter(page);
    }
  }

  private shows = (page: Page) => this.context.holds(page, page.when);
}
