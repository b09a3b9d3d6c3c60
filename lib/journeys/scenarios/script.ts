import { member, type Value } from "@/lib/engine/values";
import type { Field, Form, Repeat } from "../model/form";
import { answerIn, Answers } from "./answers";
import type { Scenario } from "./schema";

/** A scenario's answers and rows. Each is typed once, when its field is first shown; after that the field keeps it. */
export class Script {
  /** For each of the scenario's rows, by slot, the fields typed in. Those that do not repeat are in the first. */
  private readonly typed: Uint8Array[] = [];
  private readonly own: Answers;
  private readonly aliases = new Set<string>();
  /** For each repeat, which of the scenario's rows each of the form's rows now holds. */
  private readonly placed = new Map<Repeat, { rows: number[]; next: number }>();

  constructor(
    private readonly form: Form,
    private readonly scenario: Scenario,
    private readonly shared?: Answers,
  ) {
    this.own = new Answers(form, scenario.answers);
  }

  private given(field: Field): Value {
    const own = this.own.to(field);
    return own === undefined ? this.shared?.to(field) : own;
  }

  private rowsGiven({ id }: Repeat) {
    const { repeatRows = {} } = this.scenario;
    return Object.hasOwn(repeatRows, id) ? repeatRows[id] : undefined;
  }

  /** A repeated field's answers are a list with one for each row. Anything else is for the first row. */
  private column(field: Field): Value[] {
    const given = this.given(field);
    return Array.isArray(given) ? given : given === undefined ? [] : [given];
  }

  private placing(repeat: Repeat) {
    const placing = this.placed.get(repeat) ?? { rows: [], next: 0 };
    this.placed.set(repeat, placing);
    return placing;
  }

  hasMoreRows(repeat: Repeat) {
    const rows =
      this.rowsGiven(repeat)?.length ?? Math.max(0, ...repeat.fields.map((field) => this.column(field).length));
    return this.placing(repeat).next < rows;
  }

  removeRow = (repeat: Repeat, row: number) => this.placing(repeat).rows.splice(row, 1);

  /** Which of the scenario's rows belongs in this row of the form. */
  lineFor(repeat: Repeat, row: number) {
    const placing = this.placing(repeat);
    return (placing.rows[row] ??= placing.next++);
  }

  take(field: Field, line: number | undefined): Value {
    const typed = (this.typed[line ?? 0] ??= new Uint8Array(this.form.fields.size));
    if (typed[field.slot]) return undefined;
    typed[field.slot] = 1;
    if (field.alias !== undefined && member(this.scenario.answers, field.id) === undefined)
      this.aliases.add(field.alias);
    const { repeat } = field.page;
    if (!repeat || line === undefined) return this.given(field);
    const rows = this.rowsGiven(repeat);
    return rows ? answerIn(rows[line], field) : this.column(field)[line];
  }

  /** Whether the scenario says anything of the field, even that it is blank. */
  speaksOf(field: Field) {
    const rows = (field.page.repeat && this.rowsGiven(field.page.repeat)) ?? [];
    const changes = this.scenario.steps?.map(({ answers }) => answers) ?? [];
    return (
      this.given(field) !== undefined || [...rows, ...changes].some((answers) => answerIn(answers, field) !== undefined)
    );
  }

  wasAsked = (id: string, line = 0) => this.typed[line]?.[this.form.fields.get(id)?.slot ?? -1] === 1;

  /** The IDs of the answers that no field took, and the rows that were never asked for. */
  get unused(): string[] {
    const isUnused = (slot: number) => !this.typed.some((row) => row[slot]);
    const unused = new Set([...(this.shared?.idsWhere(isUnused) ?? []), ...this.own.idsWhere(isUnused)]);
    const rows = [...this.form.repeats.values()].flatMap((repeat) =>
      (this.rowsGiven(repeat) ?? []).map((_row, line) => `${repeat.id}[${line}]`).slice(this.placing(repeat).next),
    );
    return [...[...unused].filter((id) => !this.aliases.has(id)), ...rows];
  }
}
