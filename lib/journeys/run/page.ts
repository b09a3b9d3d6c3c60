// One page: its fields are checked in order, so that each can depend on those before it, and then its actions run.
import { isJsonObject, type Json } from "@/lib/json";
import { equals, type Value } from "@/lib/engine/values";
import { Invalid, readAnswer } from "../answers/read";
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

/** A page that was accepted, kept so that it can be passed again without being shown. */
export interface Submission {
  typed: Map<string, Value>;
  calls: Map<string, { payload: Json; result: ActionResult }>;
}

export interface Respondent {
  answer(field: Field): Value;
  /** Undefined: the action did not succeed, and the page stays. */
  call(action: Action, payload: Json): ActionResult | undefined;
}

export function choicesOf(field: Field, context: Context): Choice[] {
  const { choices, choicesFrom, page } = field;
  if (!choicesFrom && !choices.some(({ when }) => when)) return choices;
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

/** Puts the page's values in the context. `undo` takes them out again. */
export function fillPage(page: Page, context: Context, around: Surroundings, answer: Respondent["answer"]) {
  const typed = new Map<string, Value>();
  const errors: FieldError[] = [];
  const replaced: [string, Value][] = [];
  const put = (name: string, value: Value) => replaced.push([name, context.set(name, value)]);

  for (const field of page.fields) {
    if (!context.holds(page, field.when)) continue;
    const { id, source, checks } = field;
    if (source.unsupported) around.meetUnsupported(`Field "${id}": ${source.unsupported}`);
    context.checkWork();
    const given = answer(field);
    typed.set(id, given);
    const choices = choicesOf(field, context);
    const value = readAnswer(source, given, { today: around.today, choices });
    const refuse = (code: string, message: string, part?: string) =>
      errors.push({ pageId: page.id, fieldId: id, repeatIndex: context.index(), part, code, message });
    // Where the choices vary, the answer decides whether the page is accepted.
    if (field.choicesFrom || choices.length < field.choices.length) around.onRead?.(id, page, context);
    if (value instanceof Invalid) {
      refuse(value.code, `${source.label ?? id} ${value.fault}.`, value.part);
      continue;
    }
    put(id, value);
    const broken = value === undefined ? undefined : checks.find(({ must }) => !context.holds(page, must));
    if (broken) refuse("check", broken.message);
  }
  const undo = () => replaced.reverse().forEach(([name, value]) => context.set(name, value));
  return { typed, errors, put, undo };
}

/** A page that is refused leaves nothing in the context. */
export function submitPage(page: Page, context: Context, around: Surroundings, respondent: Respondent) {
  const { typed, errors, put, undo } = fillPage(page, context, around, respondent.answer);
  const calls: Submission["calls"] = new Map();
  const perform = (action: Action) => {
    if (!context.holds(page, action.when)) return true;
    const payload = action.payload(context);
    const result = respondent.call(action, payload);
    if (!result) return false;
    calls.set(action.id, { payload, result });
    put(action.id, result);
    return true;
  };
  if (errors.length === 0 && page.actions.every(perform)) return { errors, submission: { typed, calls } };
  undo();
  return { errors, submission: undefined };
}

/** Answers as before. An action whose payload would now differ must run again, so its page must be shown again. */
export const asBefore = ({ typed, calls }: Submission): Respondent => ({
  answer: ({ id }) => typed.get(id),
  call: ({ id }, payload) => (equals(calls.get(id)?.payload, payload) ? calls.get(id)?.result : undefined),
});
