import type { Definition } from "@/lib/engine/definition";
import type { ErrorBody } from "@/lib/errors";
import type { Answer } from "@/lib/transports/answer";
import { type Change, History, replay } from "./history";
import { type Clash, merge, same } from "./merge";
import { type Moves, movesFor, renumber } from "./renumber";

export interface Saved {
  revision: number;
  definition: Definition;
  /** Who saved it, where that was someone else. */
  by?: string;
}

export interface Server {
  save(baseRevision: number, definition: Definition): Promise<Answer<{ revision: number }>>;
  /** Null where `revision` is still the newest. */
  readAfter(revision: number): Promise<Answer<Saved | null>>;
}

export interface DraftState {
  saved: Saved;
  /** With the edits that are not saved yet. */
  definition: Definition;
  /** Why the last save was refused. */
  error?: ErrorBody;
  /** My edits that gave way to someone else's, each with the change that would bring it back. */
  held: (Change & { clashes: Clash[]; by?: string })[];
  /** The numbers that my new steps last had to give up. */
  moves?: Moves;
  canUndo: boolean;
  canRedo: boolean;
}

const PAUSE_MS = 2000;
const LONGEST_WAIT_MS = 20_000;
const TRIES = 5;

/** A workflow while someone edits it: saves after a pause, and takes in what others save meanwhile. */
export class Draft {
  state: DraftState;
  private readonly history = new History();
  private readonly listeners = new Set<() => void>();
  private turn: Promise<unknown> = Promise.resolve();
  private timer?: ReturnType<typeof setTimeout>;
  private dueBy?: number;
  /** Saves that got no answer, and so may have arrived. */
  private unanswered: Definition[] = [];

  constructor(
    saved: Saved,
    private readonly server: Server,
  ) {
    this.state = { saved, definition: saved.definition, held: [], canUndo: false, canRedo: false };
  }

  get isDirty() {
    return this.state.definition !== this.state.saved.definition;
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  edit = (change: (definition: Definition) => Definition, group?: string) => {
    const before = this.state.definition;
    const after = change(before);
    if (same(before, after)) return;
    this.history.record({ before, after }, group);
    this.show(after);
  };

  /** Gives the places that it left alone, because someone else has changed them since. */
  step = (way: "undo" | "redo") => {
    const result = this.history.step(way, this.state.definition);
    if (result) this.show(result.merged);
    return result?.clashes ?? [];
  };

  /** Ends the oldest clash. */
  settle = (keep: "mine" | "theirs") => {
    const [first, ...held] = this.state.held;
    this.set({ held });
    if (first && keep === "mine") this.edit((now) => replay(first, now, "mine").merged);
  };

  /** Gives the revision that holds every edit so far, or null where they could not be saved. */
  flush = () => this.inTurn(() => this.save());

  /** Looks for a newer revision, and tries again a save that failed on the way. */
  poll = () => this.inTurn(() => (this.state.error?.code === "INTERNAL_ERROR" ? this.save() : this.takeNewer()));

  private set(changes: Partial<DraftState>) {
    const { undo, redo } = this.history;
    this.state = { ...this.state, ...changes, canUndo: undo.length > 0, canRedo: redo.length > 0 };
    for (const listener of this.listeners) listener();
  }

  private show(definition: Definition) {
    this.set({ definition });
    this.dueBy ??= Date.now() + LONGEST_WAIT_MS;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), Math.min(PAUSE_MS, this.dueBy - Date.now()));
  }

  /** One call at a time, so that a poll never takes my own save for someone else's. */
  private inTurn(work: () => Promise<number | null>) {
    return (this.turn = this.turn.then(work, work));
  }

  private async save(): Promise<number | null> {
    clearTimeout(this.timer);
    this.dueBy = undefined;
    let error: ErrorBody | undefined;
    for (let tries = 0; tries < TRIES && this.isDirty; tries++) {
      const { saved, definition } = this.state;
      const answer = await this.server.save(saved.revision, definition);
      error = answer.ok ? undefined : answer.error;
      if (answer.ok) {
        this.unanswered = [];
        this.set({ saved: { revision: answer.result.revision, definition } });
      }
      if (error?.code === "INTERNAL_ERROR" && !this.unanswered.includes(definition)) this.unanswered.push(definition);
      if (error?.code !== "REVISION_CONFLICT") break;
      await this.takeNewer();
    }
    if (!this.isDirty) error = undefined;
    this.set({ error });
    return error ? null : this.state.saved.revision;
  }

  private async takeNewer() {
    const answer = await this.server.readAfter(this.state.saved.revision);
    const saved = answer.ok && answer.result;
    if (!saved) return null;
    const theirs = saved.definition;
    // Taken for someone else's, my own save would clash with what I have typed since, or double a new step.
    const base = this.unanswered.splice(0).find((sent) => same(sent, theirs)) ?? this.state.saved.definition;
    const moves = movesFor(base, this.state.definition, theirs);
    const sides = { base, mine: renumber(this.state.definition, moves), theirs };
    const { merged, clashes } = merge(sides);
    const lost = clashes.length > 0 && { before: merged, after: merge(sides, "mine").merged, clashes, by: saved.by };
    this.history.renumber(moves);
    const definition = same(merged, theirs) ? theirs : merged;
    this.set({ saved, definition, moves, held: [...this.state.held, ...(lost ? [lost] : [])], error: undefined });
    if (this.isDirty) this.show(definition);
    return saved.revision;
  }
}
