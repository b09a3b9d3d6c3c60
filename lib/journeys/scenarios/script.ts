import { member, type Value } from "@/lib/engine/values";
import type { JsonObject } from "@/lib/json";
import type { Field, Repeat } from "../model/form";
import type { Scenario } from "./schema";

export function answerIn(answers: JsonObject | undefined, { id, source: { alias } }: Field): Value {
  const own = member(answers, id);
  return own === undefined && alias !== undefined ? member(answers, alias) : own;
}

/** A scenario's answers and rows. Each is typed once, when its field is first shown; after that the field keeps it. */
export class Script {
  private readonly typed = new Set<string>();
  /** For each repeat, which of the scenario's rows each of the form's rows now holds. */
  private readonly placed = new Map<Repeat, { rows: number[]; next: number }>();

  constructor(private readonly scenario: Scenario) {}

  private rowsGiven({ id }: Repeat) {
    const { repeatRows = {} } = this.scenario;
    return Object.hasOwn(repeatRows, id) ? repeatRows[id] : undefined;
  }

  /** A repeated field's answers are a list with one for each row. Anything else is for the first row. */
  private column(field: Field): Value[] {
    const given = answerIn(this.scenario.answers, field);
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
    const key = line === undefined ? field.id : `${line}\n${field.id}`;
    if (this.typed.has(key)) return undefined;
    this.typed.add(key);
    const { repeat } = field.page;
    if (!repeat || line === undefined) return answerIn(this.scenario.answers, field);
    const rows = this.rowsGiven(repeat);
    return rows ? answerIn(rows[line], field) : this.column(field)[line];
  }

  wasAsked = (id: string, line = 0) => this.typed.has(id) || this.typed.has(`${line}\n${id}`);
}
