import { StepFailure } from "@/lib/engine/failure";
import type { Scope } from "@/lib/engine/templates/scope";
import type { Value } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { Readings } from "../answers/readings";
import { recordOf } from "../answers/record";
import type { Form, Holds, Page, Repeat } from "../model/form";

/** What outlasts a context, which is built anew whenever the respondent goes back. */
export interface Surroundings {
  form: Form;
  today: string;
  readings: Readings;
  /** When the move under way began, by `performance.now()`, and how much its templates have built. */
  move: { began: number; built: number };
  meetUnsupported(reason: string): void;
  /** Told each name whose value helps to decide something, and the page where it does. */
  onRead?(name: string, page: Page, context: Context): void;
}

/** The answers and results on the route as it now stands. Nothing from an abandoned branch is ever put here. */
export class Context implements Scope {
  readonly now: number;
  readonly unverified = false;
  readonly placeholdersRead = 0;
  readonly revealsSecrets = false;
  private readonly values = new Map<string, Value>();
  /** Each repeat's finished rows, with their actions' results. */
  private readonly rows = new Map<Repeat, Map<string, Value>[]>();
  private readonly decided = new Map<string, boolean>();
  private row?: { repeat: Repeat; index: number; values: Map<string, Value> };
  private deciding?: Page;
  /** Names, each followed by the value that it had before. */
  private replaced: Value[] = [];

  constructor(private readonly around: Surroundings) {
    this.now = Date.parse(around.today);
  }

  set(name: string, value: Value) {
    if (this.decided.size > 0) this.decided.clear();
    const values = this.row?.values ?? this.values;
    this.replaced.push(name, values.get(name));
    values.set(name, value);
  }

  /** Returns what undoes all that is set from here to the next mark. */
  mark() {
    const replaced: Value[] = (this.replaced = []);
    return () => {
      for (let at = replaced.length - 2; at >= 0; at -= 2) this.set(replaced[at] as string, replaced[at + 1]);
    };
  }

  openRow(repeat: Repeat, index: number) {
    this.decided.clear();
    if (index === 0) this.setRows(repeat, []);
    this.row = { repeat, index, values: new Map() };
  }

  closeRow({ keep }: { keep: boolean }) {
    if (!this.row) return;
    const { repeat, values } = this.row;
    this.row = undefined;
    this.decided.clear();
    if (keep) this.setRows(repeat, [...(this.rows.get(repeat) ?? []), values]);
  }

  private setRows(repeat: Repeat, rows: Map<string, Value>[]) {
    this.rows.set(repeat, rows);
    const [last, before = []] = [rows.at(-1), this.values.get(repeat.id) as Json[] | undefined];
    this.values.set(repeat.id, last ? [...before, this.answersIn(last)] : []);
  }

  /** Evaluates something that the journey's course depends on. */
  decide<Result>(page: Page, evaluate: (scope: Scope) => Result): Result {
    this.deciding = page;
    try {
      return evaluate(this);
    } finally {
      this.deciding = undefined;
    }
  }

  holds = (page: Page, when: Holds | undefined) => !when || this.decide(page, when);

  /** Whether it has been asked or run on this route, even if it was left blank. */
  has = (name: string) => this.row?.values.has(name) || this.values.has(name);

  /** Outside its rows, a repeated field reads as the list of its answers. */
  peek(name: string): Value {
    const value = this.row?.values.get(name) ?? this.values.get(name);
    if (value !== undefined) return value;
    const { fields, actions } = this.around.form;
    const repeat = (fields.get(name) ?? actions.get(name))?.page.repeat;
    if (!repeat || repeat === this.row?.repeat) return undefined;
    return this.rows.get(repeat)?.map((row) => row.get(name) ?? null);
  }

  global(name: string): Value {
    const condition = this.around.form.conditions.get(name);
    if (!condition) {
      if (this.deciding) this.around.onRead?.(name, this.deciding, this);
      return this.peek(name);
    }
    const { unsupported, title = name } = condition.source;
    if (unsupported) this.around.meetUnsupported(`Condition "${title}": ${unsupported}`);
    // Remembered, or conditions that each name the one before twice would take exponential time.
    const holds = this.decided.get(name) ?? condition.holds(this);
    this.decided.set(name, holds);
    return holds;
  }

  private whole(values: Map<string, Value>) {
    const { deciding } = this;
    if (deciding) for (const name of values.keys()) this.around.onRead?.(name, deciding, this);
    return this.answersIn(values);
  }

  private answersIn(values: Map<string, Value>) {
    const { actions } = this.around.form;
    return recordOf((put) => values.forEach((value, name) => actions.has(name) || put(value, name)));
  }

  trigger = () => this.whole(this.values);
  item = () => this.row && this.whole(this.row.values);
  index = () => this.row?.index;
  output = () => undefined;
  secret = () => "";
  // A question that was not asked has no answer, which is no fault.
  missing = () => undefined;
  notePlaceholder = () => undefined;

  checkWork() {
    if (performance.now() - this.around.move.began <= LIMITS.journeyMoveMs) return;
    throw new StepFailure("LIMIT_EXCEEDED", `One move took longer than the limit of ${LIMITS.journeyMoveMs} ms.`);
  }

  built(size: number) {
    this.checkWork();
    if ((this.around.move.built += size) <= LIMITS.runDataBytes) return;
    throw new StepFailure("LIMIT_EXCEEDED", "The templates of one page build too much text.");
  }
}
