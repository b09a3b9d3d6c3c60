// What someone needs to know of a form to write its scenarios.
import type { Json, JsonObject } from "@/lib/json";
import { isMoment, momentParts } from "./answers/moments";
import { sampleOf } from "./answers/samples";
import { settingOf } from "./explore/domains";
import { findCompletion } from "./explore/explore";
import { ACTIONS } from "./model/action";
import { partsOf, type FieldDefinition, type FieldType } from "./model/field";
import type { Action, Field, Form, Page } from "./model/form";
import { requireKnown } from "./scenarios/check";
import type { Player } from "./scenarios/play";
import { runScenario } from "./scenarios/run";
import type { Scenario } from "./scenarios/schema";

const SHAPES: Partial<Record<FieldType, string>> = {
  number: "a number",
  boolean: "true or false",
  declaration: "true",
  choice: "a choice's id",
  choices: "a list of choices' ids",
  files: "a list of {name, type}",
  features: "a list of GeoJSON features",
};

function shapeOf(field: FieldDefinition): string {
  const { type } = field;
  if (isMoment(type)) return `{${momentParts(type).join(", ")}}, or ISO text`;
  const parts = partsOf(field).map(({ id, required }) => (required === false ? `${id}?` : id));
  return parts.length > 0 ? `{${parts.join(", ")}}` : (SHAPES[type] ?? "text");
}

const outline = ({ id, kind, source, repeat, fields, actions, routes }: Page) => ({
  id,
  title: source.title,
  kind,
  when: source.when,
  repeatId: repeat?.id,
  fieldIds: fields.map((field) => field.id),
  actionIds: actions.map((action) => action.id),
  tasks: source.tasks,
  next: source.next ?? routes.flatMap(({ to }) => (to ? [{ to: to.id }] : [])),
  unsupported: source.unsupported,
});

const describeField = (form: Form, field: Field, today: string) => ({
  ...field.source,
  pageId: field.page.id,
  repeatId: field.page.repeat?.id,
  required: field.source.required ?? true,
  answerShape: shapeOf(field.source),
  example: sampleOf(field.source, settingOf(form, field, today)),
});

const describeAction = ({ source, page }: Action) => ({
  ...source,
  pageId: page.id,
  fixtureKinds: ACTIONS[source.type].fixtures,
  exampleFixture: source.mock ?? ACTIONS[source.type].sample,
  pdfMappings: source.params.pdfFields,
});

/** A whole journey and a refusal. Each is run first, and is left out unless it passes. */
async function examplesOf(form: Form, today: string, pace: Player["pace"]): Promise<Scenario[]> {
  const complete = await findCompletion(form, today, pace);
  const given: JsonObject = complete?.answers ?? {};
  const blanks = [...form.fields.values()]
    .filter(
      ({ id, source, page }) => source.required !== false && !page.repeat && (!complete || Object.hasOwn(given, id)),
    )
    .slice(0, 3);
  const examples = complete ? [complete] : [];
  for (const { id } of blanks) {
    const answers: Record<string, Json> = { ...given, [id]: "" };
    const assertions = [{ kind: "validationFailure" as const, fieldId: id }];
    const draft = { ...complete, id: "required-answer", answers, assertions };
    const { unusedAnswers, execution } = await runScenario(form, draft, pace);
    const steps = complete?.steps?.slice(
      0,
      execution.route.filter((page) => form.pages.get(page)?.tasks.length).length,
    );
    const used = Object.entries(answers).filter(([name]) => !unusedAnswers.includes(name));
    examples.push({ ...draft, answers: Object.fromEntries(used), steps });
  }
  const passing = new Map<string, Scenario>();
  for (const example of examples)
    if (!passing.has(example.id) && (await runScenario(form, example, pace)).verdict === "passed")
      passing.set(example.id, example);
  return [...passing.values()];
}

interface Selectors {
  pageIds?: string[];
  fieldIds?: string[];
  actionIds?: string[];
}

function select<Item>(argument: string, noun: string, ids: string[], known: Map<string, Item>): Item[] {
  for (const id of ids) requireKnown(argument, noun, id, known);
  return [...new Set(ids)].map((id) => known.get(id) as Item);
}

export async function describeForm(form: Form, selectors: Selectors, today: string, pace: Player["pace"]) {
  const { pageIds = [], fieldIds = [], actionIds = [] } = selectors;
  const { name, repeats = [], conditions = [] } = form.definition;
  const isOverview = pageIds.length + fieldIds.length + actionIds.length === 0;
  const pages = select("pageIds", "page", pageIds, form.pages);
  const fields = new Set([
    ...pages.flatMap((page) => page.fields),
    ...select("fieldIds", "field", fieldIds, form.fields),
  ]);
  const actions = new Set([
    ...pages.flatMap((page) => page.actions),
    ...select("actionIds", "action", actionIds, form.actions),
  ]);
  const described = [];
  for (const field of fields) if (await pace()) described.push(describeField(form, field, today));
  return {
    name,
    startPage: form.start.id,
    pages: (isOverview ? [...form.pages.values()] : pages).map(outline),
    fields: described,
    actions: [...actions].map(describeAction),
    repeats: repeats.map((repeat) => ({
      ...repeat,
      fieldIds: form.repeats.get(repeat.id)?.fields.map(({ id }) => id),
    })),
    examples: await examplesOf(form, today, pace),
    conditions: isOverview ? conditions : [],
    truncated: described.length < fields.size ? ["fields"] : [],
  };
}
