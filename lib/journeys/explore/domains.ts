// For each answer, row count and action result, the values that the explorer chooses among.
import { identityOf, member, type Value } from "@/lib/engine/values";
import { isJsonObject, type Json } from "@/lib/json";
import type { Setting } from "../answers/rules";
import { accepts, sampleOf } from "../answers/samples";
import { ACTIONS, fixtureSchema, misfit, resultOf, type Fixture } from "../model/action";
import { ANY_NAME } from "../model/expressions";
import type { Action, Field, Form, Repeat } from "../model/form";
import { choiceId } from "../model/names";
import type { Player } from "../scenarios/play";
import { candidatesFor, numbersAround } from "./candidates";
import { evaluateAlone, probesOf, ROW_INDEX, type Probe, type Probes } from "./probes";

/** How many evaluations one field's candidates may take to be sorted into kinds. */
const SORTING = 30_000;

export interface Domains {
  /** The first of each is the plainest. */
  values: Map<string, Json[]>;
  exact: boolean;
}

/** Choices that come from a feed are guessed from the rows of the configured mocks. */
export function settingOf(form: Form, field: Field, today: string): Setting {
  if (!field.choicesFrom) return { today, choices: field.choices };
  const offered = evaluateAlone(form, today, (context) => {
    for (const { id, source } of form.actions.values()) context.set(id, source.mock);
    return field.choicesFrom?.(context);
  });
  const ids = (Array.isArray(offered) ? offered : []).map(
    (item) => choiceId.safeParse(member(item, "id") ?? item).data,
  );
  return { today, choices: [...field.choices, ...ids.filter((id) => id !== undefined).map((id) => ({ id }))] };
}

const distinct = <Item>(items: Item[], keyOf: (item: Item) => string) => {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
};

function fieldDomain(form: Form, field: Field, { byName, opaque }: Probes, today: string) {
  const { id, source } = field;
  const setting = settingOf(form, field, today);
  const sample = sampleOf(source, setting);
  const probes = byName.get(id) ?? [];
  const varies = field.choicesVary;
  const isOpaque = opaque.has(id) || opaque.has(ANY_NAME);
  if (probes.length === 0 && !varies && !isOpaque)
    return { values: [sample ?? ""], exact: sample !== undefined || source.required === false };

  const candidates = candidatesFor(source, probes, sample, setting);
  const given = [sample, ...candidates.values, ""].filter((value) => value !== undefined);
  const valid = distinct(given, identityOf)
    .slice(0, 2000)
    .filter((value) => accepts(source, value, setting));
  const isFinite = ["boolean", "declaration", "choice"].includes(source.type);
  const exact = candidates.exact && sample !== undefined && given.length <= 2000 && (!isOpaque || isFinite);
  if (isOpaque || varies || valid.length * probes.length > SORTING) return { values: valid, exact };
  // Values that every comparison treats alike lead the same way, so one of each kind is enough.
  const kindOf = (value: Json) =>
    evaluateAlone(form, today, (context) => {
      context.set(id, field.read(value, setting) as Value);
      return probes.map(({ holds }) => Number(holds(context))).join("");
    }) ?? "fails";
  return { values: distinct(valid, kindOf), exact };
}

function withValue(whole: Value, [key, ...rest]: Probe["path"], value: Json): Json {
  if (key === undefined) return value;
  const inner = withValue(member(whole, key), rest, value);
  if (typeof key === "number") return Array.from({ length: Math.min(key, 100) + 1 }, () => inner);
  return { ...(isJsonObject(whole) ? whole : {}), [key]: inner };
}

function actionDomain({ source }: Action, probes: Probe[] | undefined): Fixture[] {
  const { sample } = ACTIONS[source.type];
  const usual = source.mock ?? sample;
  const shaped = (probes ?? []).flatMap(({ path, constant, ofLength }) => {
    const values = typeof constant === "number" ? numbersAround([constant]) : [constant ?? "Sample", "", []];
    const sized = (value: Json) =>
      ofLength ? Array.from({ length: Math.min(Number(value), 100) }, () => ({})) : value;
    return values.map(
      (value) => fixtureSchema.safeParse(withValue(usual.scenario ? sample : usual, path, sized(value))).data ?? usual,
    );
  });
  const named = Object.keys(source.scenarios ?? {}).map((scenario) => ({ scenario }));
  const failures = source.onError === "continue" && probes ? [{ error: "timeout" }] : [];
  const fixtures = probes
    ? [usual, ...named, ...shaped, ...failures, sample]
    : [resultOf(source, usual).ok ? usual : sample];
  return distinct(
    fixtures.filter((fixture) => !misfit(source, fixture)),
    identityOf,
  );
}

const rowCounts = ({ min, max }: Repeat, probes: Probe[], usual: number) =>
  [
    ...new Set([Math.min(max, Math.max(usual, min)), min, ...numbersAround(probes.map(({ constant }) => constant))]),
  ].filter((rows) => Number.isInteger(rows) && rows >= min && rows <= max);

/** Undefined where time ran out. */
export async function domainsOf(form: Form, today: string, pace: Player["pace"]): Promise<Domains | undefined> {
  const probes = probesOf(form, today);
  const isRead = (id: string) => probes.byName.has(id) || probes.opaque.has(id);
  const domains: Domains = { values: new Map(), exact: !probes.opaque.has(ANY_NAME) && !probes.opaque.has(ROW_INDEX) };
  // Every task is opened, and a question that two pages share is answered once.
  const isAskedAgain = (field: Field) => form.fields.get(field.id) !== field && isRead(field.id);
  domains.exact &&= [...form.pages.values()].every(
    ({ tasks, fields }) => tasks.every(({ required }) => required) && !fields.some(isAskedAgain),
  );
  for (const field of form.fields.values()) {
    if (!(await pace())) return undefined;
    const { values, exact } = fieldDomain(form, field, probes, today);
    domains.values.set(field.id, values.length > 0 ? values : [""]);
    // Rows are all given the same answers.
    domains.exact &&= exact && !(field.page.repeat && isRead(field.id));
  }
  for (const action of form.actions.values()) {
    domains.values.set(action.id, actionDomain(action, probes.byName.get(action.id)));
    domains.exact &&= !isRead(action.id);
  }
  for (const repeat of form.repeats.values()) {
    const counts = rowCounts(repeat, probes.byName.get(repeat.id) ?? [], probes.opaque.has(ROW_INDEX) ? 3 : 1);
    domains.values.set(repeat.id, repeat.count ? [repeat.max] : counts);
    domains.exact &&= !isRead(repeat.id);
  }
  return domains;
}
