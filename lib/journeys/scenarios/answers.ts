import { member, type Value } from "@/lib/engine/values";
import type { JsonObject } from "@/lib/json";
import type { Field, Form } from "../model/form";

export function answerIn(answers: JsonObject | undefined, { id, alias }: Field): Value {
  const own = member(answers, id);
  return own === undefined && alias !== undefined ? member(answers, alias) : own;
}

/** A set of answers that is gone through once, however many fields and scenarios then read it. */
export class Answers {
  private readonly bySlot: Value[];
  private readonly ids: string[];
  private readonly slots: number[];

  constructor(
    form: Form,
    private readonly given: JsonObject = {},
  ) {
    this.bySlot = new Array<Value>(form.fields.size);
    this.ids = Object.keys(given);
    this.slots = this.ids.map((id) => {
      const slot = form.fields.get(id)?.slot ?? -1;
      if (slot >= 0) this.bySlot[slot] = given[id];
      return slot;
    });
  }

  to(field: Field): Value {
    return field.alias === undefined ? this.bySlot[field.slot] : answerIn(this.given, field);
  }

  idsWhere = (test: (slot: number) => boolean) => this.ids.filter((_id, index) => test(this.slots[index] ?? -1));
}
