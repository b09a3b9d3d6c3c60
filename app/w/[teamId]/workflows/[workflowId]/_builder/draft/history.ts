import type { Definition } from "@/lib/engine/definition";
import { merge } from "./merge";
import { type Moves, movesFor, renumber } from "./renumber";

export interface Change {
  before: Definition;
  after: Definition;
}

const MOST = 100;
const PAUSE_MS = 1000;

/** Makes a change again on a definition that has moved on since. */
export function replay({ before, after }: Change, now: Definition, winner?: "mine") {
  return merge({ base: before, mine: renumber(after, movesFor(before, after, now)), theirs: now }, winner);
}

/** One person's edits. Each is taken back by a merge, so what others changed meanwhile stays. */
export class History {
  undo: Change[] = [];
  redo: Change[] = [];
  private last?: { group: string | undefined; at: number };

  /** Edits of one `group` that follow with no pause, such as the keys of a word, are undone together. */
  record(change: Change, group?: string) {
    const [top, at] = [this.undo.at(-1), Date.now()];
    const goesOn = group && this.last?.group === group && at - this.last.at < PAUSE_MS && top?.after === change.before;
    if (goesOn) top.after = change.after;
    else this.undo = [...this.undo.slice(1 - MOST), change];
    this.redo = [];
    this.last = { group, at };
  }

  step(way: "undo" | "redo", now: Definition) {
    const change = this[way].pop();
    if (!change) return undefined;
    const result = replay({ before: change.after, after: change.before }, now);
    this[way === "undo" ? "redo" : "undo"].push({ before: now, after: result.merged });
    this.last = undefined;
    return result;
  }

  renumber(moves: Moves) {
    for (const change of [...this.undo, ...this.redo])
      Object.assign(change, { before: renumber(change.before, moves), after: renumber(change.after, moves) });
  }
}
