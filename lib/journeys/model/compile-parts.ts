// The fields and actions of a page.
import { didYouMean, type Report } from "@/lib/engine/problem";
import { isJsonObject } from "@/lib/json";
import { isBound } from "../answers/moments";
import { readerOf } from "../answers/read";
import { ACTIONS, misfit, type ActionDefinition } from "./action";
import type { Expressions } from "./expressions";
import { partsOf, type FieldDefinition, type FieldType } from "./field";
import type { Action, Field, Page } from "./form";

const TEXTS: FieldType[] = ["text", "email", "phone", "url"];
const ORDERED: FieldType[] = ["number", "date", "monthYear", "time", "dateTime"];
const LISTS: FieldType[] = ["choices", "files", "features"];

/** A rule on another type would never be enforced, and its author would believe that it was. */
const RULES = Object.entries({
  min: ORDERED,
  max: ORDERED,
  decimals: ["number"],
  minLength: TEXTS,
  maxLength: TEXTS,
  maxWords: TEXTS,
  pattern: TEXTS,
  minItems: LISTS,
  maxItems: LISTS,
  maxDaysInPast: ["date", "dateTime"],
  maxDaysInFuture: ["date", "dateTime"],
  accept: ["files"],
  choices: ["choice", "choices"],
  choicesFrom: ["choice", "choices"],
  parts: ["group", "address"],
}) as [keyof FieldDefinition, FieldType[]][];

function checkRules(field: FieldDefinition, report: Report) {
  const { type, min, max } = field;
  const invalid = (message: string, fix: string) => report.error("INVALID_FIELD", message, fix);
  for (const [rule, types] of RULES)
    if (field[rule] !== undefined && !types.includes(type))
      invalid(`${rule} does not apply to the type ${type}.`, `It applies to ${types.join(", ")}.`);
  if (ORDERED.includes(type) && [min, max].some((bound) => bound !== undefined && !isBound(type, bound)))
    invalid(`min and max must be of the type ${type}.`, "Write 5, 2030-01-31, 2030-01, 09:30 or 2030-01-31T09:30.");
  if ((type === "choice" || type === "choices") && !field.choices && !field.choicesFrom)
    invalid("It has no choices.", "Give choices or choicesFrom.");
  if (type === "group" && !field.parts?.length) invalid("It has no parts.", "Give parts.");
}

export function compileField(source: FieldDefinition, slot: number, page: Page, expressions: Expressions): Field {
  const owner = { pageId: page.id, what: `Field "${source.id}"`, reads: page.reads };
  for (const part of [source, ...(source.parts ? partsOf(source) : [])]) {
    checkRules(part, expressions.report(owner));
    expressions.pattern(part.pattern, owner);
  }
  const choicesVary = source.choicesFrom !== undefined || (source.choices ?? []).some(({ when }) => when !== undefined);
  return {
    id: source.id,
    slot,
    source,
    page,
    when: expressions.when(source.when, owner),
    read: readerOf(source),
    isCostly: choicesVary || (source.pattern ?? source.parts) !== undefined,
    unsupported: source.unsupported,
    alias: source.alias,
    choicesVary,
    choices: (source.choices ?? []).map((choice) => ({ ...choice, when: expressions.when(choice.when, owner) })),
    choicesFrom: source.choicesFrom === undefined ? undefined : expressions.value(source.choicesFrom, owner),
    checks: source.checks?.map(({ must, message }) => ({ must: expressions.must(must, owner), message })),
  };
}

export function compileAction(source: ActionDefinition, page: Page, expressions: Expressions): Action {
  const owner = { pageId: page.id, what: `Action "${source.id}"` };
  const invalid = (message: string, fix: string) => expressions.report(owner).error("INVALID_ACTION", message, fix);
  const { params } = ACTIONS[source.type];
  const takes = `The type ${source.type} takes ${params.join(", ")}.`;
  if (source.params[params[0]] === undefined) invalid(`It needs params.${params[0]}.`, takes);
  for (const name of Object.keys(source.params))
    if (!params.includes(name)) invalid(`There is no param "${name}".`, didYouMean(name, params) + takes);
  if (source.params.pdfFields !== undefined && !isJsonObject(source.params.pdfFields))
    invalid("pdfFields must be an object.", "Map the name of each PDF field to a template.");
  const named = Object.values(source.scenarios ?? {}).map((fixture) => misfit({ ...source, scenarios: {} }, fixture));
  for (const fault of [source.mock && misfit(source, source.mock), ...named])
    if (fault) invalid(fault, "Correct its mock or its scenarios.");

  const values = Object.entries(source.params).map(
    ([name, value]) => [name, expressions.value(value, owner, name === "url")] as const,
  );
  return {
    id: source.id,
    source,
    page,
    when: expressions.when(source.when, { ...owner, reads: page.reads }),
    payload: (scope) => Object.fromEntries(values.map(([name, value]) => [name, value(scope)])),
  };
}
