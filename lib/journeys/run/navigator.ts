import type { Page, Task } from "../model/form";
import type { Surroundings } from "./context";
import type { JourneyEvent } from "./events";
import { Memory, type Place } from "./memory";
import type { RowsStop } from "./router";
import { isAt, Walk } from "./walk";

/** The links of a page that lead anywhere but onwards. */
export type Link =
  | { control: "back" }
  | { control: "removeRow"; repeatIndex: number }
  | { control: "selectTask"; taskId: string }
  | { control: "change"; pageId: string; repeatIndex?: number };

/** Holds the walk, and replaces it with a new one whenever the respondent goes back. */
export class Navigator {
  readonly memory = new Memory();
  walk: Walk;
  /** The summary whose Change link was followed, and where that link led. */
  private change?: { summary: Page; place: Place };

  constructor(
    private readonly around: Surroundings,
    private readonly emit: (event: JourneyEvent) => void,
  ) {
    this.walk = new Walk(around, this.memory, { emit });
  }

  /** Walks anew as far as the place, or to the start of a task. */
  private seek(place: Place | undefined, task: Task | undefined = place?.task) {
    const { tasks } = this.walk;
    const walk = (this.walk = new Walk(this.around, this.memory, { haltAt: task }));
    walk.router.emit = place ? undefined : this.emit;
    if (task) {
      walk.replay((stop) => isAt(stop, { page: task.list }));
      // Later tasks are read again only once this one is left.
      for (const [id, status] of tasks) if (!walk.tasks.has(id)) walk.tasks.set(id, status);
      walk.open(task);
    }
    if (place) walk.replay((stop) => isAt(stop, place));
    walk.router.emit = this.emit;
  }

  private removeRow({ repeat, first, task }: RowsStop, index: number) {
    const [removed] = this.memory.rowsOf(repeat).splice(index, 1);
    if (!removed) return `"${repeat.id}" has no row ${index}.`;
    this.seek({ page: first, row: 0, task });
    this.walk.replay(({ kind }) => kind === "rows");
  }

  /** Returns why the link cannot be followed from here. */
  follow(link: Link): string | undefined {
    const { at, previous, trail, tasks } = this.walk;
    const here = `"${at.page.id}"`;
    switch (link.control) {
      case "back": {
        const place = this.change && isAt(at, this.change.place) ? { page: this.change.summary } : previous;
        if (!place) return `${here} has no back link.`;
        this.seek(place);
        return;
      }
      case "change": {
        const { pageId, repeatIndex = 0 } = link;
        const place = [...trail.values()].find(({ page, row = 0 }) => page.id === pageId && row === repeatIndex);
        if (at.page.kind !== "summary" || !place) return `${here} has no link to change "${pageId}".`;
        this.change = { summary: at.page, place };
        this.seek(place);
        return;
      }
      case "selectTask": {
        const task = at.page.tasks.find(({ id }) => id === link.taskId);
        const status = tasks.get(link.taskId);
        if (!task) return `${here} does not list the task "${link.taskId}".`;
        if (status === "cannotStart" || status === "notApplicable") return `The task "${task.id}" is ${status}.`;
        this.seek(undefined, task);
        return;
      }
      case "removeRow":
        return at.kind === "rows" ? this.removeRow(at, link.repeatIndex) : `${here} is not showing its rows.`;
    }
  }

  /** After a change, only the pages that it opened are shown on the way back to the summary. */
  returnToSummary() {
    const { change } = this;
    if (change) this.walk.replay(({ page }) => page === change.summary);
  }

  /** Comes to rest on what the respondent sees next: a list of rows has all that were saved, and a loop unwinds. */
  settle() {
    const { walk } = this;
    if (walk.at.kind === "rows") walk.replay((stop) => stop.kind === "rows" && !walk.hasSavedRowAfter(stop));
    if (walk.loop) this.seek(walk.loop);
    if (this.walk.at.page === this.change?.summary) this.change = undefined;
    return this.walk.at;
  }
}
