// One page: its fields are checked in order, so that each can depend on those before it, and then its actions run.
import { isJsonObject, type Json } from "@/lib/json";
import { equals, type Value } from "@/lib/engine/values";
import { Invalid } from "../answers/rules";
import type { ActionResult } from "../model/action";
import type { Action, Choice, Field, Page } from "../model/form";
import { choiceId } from "../model/names";
import type { Context, Surroundings } from "./context";

export interface FieldError {
  pageId: string;
  /** A field's ID, or that of a repeat or task that stands in the way. */
  fieldId: string;
  repeatIndex?: number;
  part?: string;
  code: string;
  message: string;
}

/** What was typed in each of a page's fields, in their order. Undefined where nothing was. */
export type Typed = Value[];

/** A page that was accepted, kept so that it can be passed again without being shown. */
export interface Submission {
  typed: Typed;
  calls: Map<string, { payload: Json; result: ActionResult }>;
}

export interface Respondent {
  answer(field: Field): Value;
  /** Undefined: the action did not succeed, and the page stays. */
  call(action: Action, payload: Json): ActionResult | undefined;
}

export function choicesOf(field: Field, context: Context): Choice[] {
  const { choices, choicesFrom, page } = field;
  if (!field.choicesVary) return choices;
  const offered = choices.filter(({ when }) => context.holds(page, when));
  const items = choicesFrom && context.decide(page, choicesFrom);
  if (!Array.isArray(items)) return offered;
  const fromItem = (item: Json): Choice[] => {
    const { id, label } = isJsonObject(item) ? item : { id: item, label: undefined };
    const parsed = choiceId.safeParse(id);
    return parsed.success ? [{ id: parsed.data, label: typeof label === "string" ? label : undefined }] : [];
  };
  return [...offered, ...items.flatMap(fromItem)];
}

function readAmongOffered(field: Field, given: Value, context: Context, around: Surroundings) {
  const choices = choicesOf(field, context);
  // The answer now decides whether the page is accepted.
  if (field.choicesFrom || choices.length < field.choices.length) around.onRead?.(field.id, field.page, context);
  return field.read(given, { today: around.today, choices });
}

/** Puts the page's values in the context. Whoever calls it keeps them there, or takes them out with `undo`. */
export function fillPage(page: Page, context: Context, around: Surroundings, answer: Respondent["answer"]) {
  const errors: FieldError[] = [];
  const refuse = ({ id }: Field, code: string, message: string, part?: string) =>
    errors.push({ pageId: page.id, fieldId: id, repeatIndex: context.index(), part, code, message });
  const undo = context.mark();

  const typed: Typed = page.fields.map((field) => {
    if (!context.holds(page, field.when)) return undefined;
    const { id, unsupported } = field;
    if (unsupported) around.meetUnsupported(`Field "${id}": ${unsupported}`);
    if (field.isCostly) context.checkWork();
    const given = answer(field);
    const value = field.choicesVary
      ? readAmongOffered(field, given, context, around)
      : around.readings.of(field, given, around.today);
    if (value instanceof Invalid) refuse(field, value.code, `${field.source.label ?? id} ${value.fault}.`, value.part);
    else {
      context.set(id, value);
      const broken = value === undefined ? undefined : field.checks?.find(({ must }) => !context.holds(page, must));
      if (broken) refuse(field, "check", broken.message);
    }
    return given;
  });
  return { typed, errors, undo };
}

/** A page that is refused has no `calls`, and leaves nothing in the context. */
export function submitPage(page: Page, context: Context, around: Surroundings, respondent: Respondent) {
  const { typed, errors, undo } = fillPage(page, context, around, respondent.answer);
  const calls: Submission["calls"] = new Map();
  const perform = (action: Action) => {
    if (!context.holds(page, action.when)) return true;
    const payload = action.payload(context);
    const result = respondent.call(action, payload);
    if (!result) return false;
    calls.set(action.id, { payload, result });
    context.set(action.id, result);
    return true;
  };
  if (errors.length === 0 && page.actions.every(perform)) return { errors, typed, calls };
  undo();
  return { errors, typed, calls: undefined };
}

/** Answers as before. An action whose payload would now differ must run again, so its page must be shown again. */
export const asBefore = ({ calls }: Submission, answer: Respondent["answer"]): Respondent => ({
  answer,
  call: ({ id }, payload) => (equals(calls.get(id)?.payload, payload) ? calls.get(id)?.result : undefined),
});
