// Their fields, conditions and lists have names of separate kinds, and a field's is unique only in its section.
import { member } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import { spelledOut } from "../model/expressions";
import type { FieldDefinition } from "../model/field";
import type { When } from "../model/names";
import { rulesOf } from "./components";
import type { Component, Source, SourcePage } from "./source";

interface KnownField {
  field: FieldDefinition;
  section?: string;
  isRepeated: boolean;
}

export class Names {
  comparisons = 0;
  private readonly taken = new Set<string>();
  private readonly fields = new Map<string, KnownField>();
  private readonly conditions = new Map<string, string>();
  private readonly lists: Map<string | undefined, Source["lists"][number]>;

  constructor(readonly source: Source) {
    this.lists = new Map(
      source.lists.flatMap((list) => [list.name, list.id].filter(Boolean).map((name) => [name, list] as const)),
    );
  }

  /** The first of these that is free. */
  claim(...wanted: string[]): string {
    let id = wanted.find((name) => !this.taken.has(name)) ?? `${wanted[0]}_${this.taken.size}`;
    while (this.taken.has(id)) id += "_";
    this.taken.add(id);
    return id;
  }

  /** By its name, by `section.name` or by its component's ID. */
  field = (name: string) => this.fields.get(name);

  itemsOf = (list: string | undefined) => this.lists.get(list)?.items;

  addField(component: Component, { section }: SourcePage, isRepeated: boolean): FieldDefinition {
    const { name = component.id ?? component.type, id: componentId } = component;
    const rules = rulesOf(component);
    const qualified = section === undefined ? name : `${section}.${name}`;
    const twin = this.fields.get(qualified);
    const shares =
      twin && twin.section === section && twin.field.type === rules.type && !twin.isRepeated && !isRepeated;
    const id = shares ? twin.field.id : this.claim(name, qualified);
    const field = { id, ...rules, alias: id === name ? undefined : name };
    for (const key of [name, qualified, componentId])
      if (key !== undefined && !this.fields.has(key)) this.fields.set(key, { field, section, isRepeated });
    return field;
  }

  /** Called once every field has its ID, so that a field keeps its name where a condition has the same. */
  addChoices(field: FieldDefinition, { list, values, options }: Component) {
    if (field.type !== "choice" && field.type !== "choices") return;
    const named = this.lists.get(list ?? values?.list ?? String(options.list));
    const items = named?.items ?? values?.items ?? [];
    const typed = (value: string | number | boolean) =>
      named?.type === "number" && Number.isFinite(Number(value)) ? Number(value) : value;
    const isExclusive = (extensions: unknown) =>
      Array.isArray(extensions) && extensions.some((extension: Json) => member(extension, "type") === "exclusive");
    field.choices = items.map(({ value, text, label, condition, extensions }) => ({
      id: typed(value),
      label: text ?? label,
      when: condition && this.condition(condition),
      exclusive: isExclusive(extensions) || undefined,
    }));
    if (items.length === 0) field.unsupported = "Its list is missing or empty.";
    if (
      items.some(
        ({ conditional, extensions }) =>
          conditional || (Array.isArray(extensions) && extensions.length > Number(isExclusive(extensions))),
      )
    )
      field.unsupported = "Questions that a choice reveals are not modelled.";
  }

  addCondition(names: (string | undefined)[]): string {
    const given = names.filter((name) => name !== undefined);
    const id = this.claim(...given, `condition.${given[0]}`);
    for (const name of given) this.conditions.set(name, id);
    return id;
  }

  hasCondition = (name: string) => this.conditions.has(name);

  /** A page whose condition does not exist is always shown. It still names it, so that it is reported. */
  pageCondition(name: string): When {
    const isDefined = this.source.conditions.some((condition) => condition.id === name || condition.name === name);
    return isDefined ? this.condition(name) : { not: spelledOut(this.condition(name)) };
  }

  /** One that does not exist keeps a free name, so that it is reported and never holds. */
  condition(name: string): string {
    return this.conditions.get(name) ?? this.addCondition([name]);
  }
}
