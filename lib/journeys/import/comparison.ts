// One comparison of theirs as one of ours, with what their engines do when the question was not answered.
import { shorten } from "@/lib/engine/values";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { isMoment, readMoment } from "../answers/moments";
import { reference } from "../model/expressions";
import type { ChoiceId } from "../model/names";
import { requireAtMost } from "../scenarios/check";
import type { Names } from "./names";
import { isOriginal, numberIn, Unsupported, verbatim } from "./source";

export type Operator = "eq" | "ne" | "gt" | "gte" | "lt" | "lte" | "contains" | "lacks";

/** A day counted from today. */
interface Relative {
  amount: number;
  unit: string;
}

export interface Comparison {
  name: string;
  op: Operator;
  value: ChoiceId | Relative;
  ofLength?: boolean;
}

/** What converting one condition found. */
export interface Notes {
  names: Names;
  /** The sections of the fields that it names without their section. */
  sections: Set<string>;
  /** The conditions that it names. */
  refers: Set<string>;
  /** The comparisons on which their engine can fail, each with what must hold if it is not to. */
  needs: Map<JsonObject, JsonObject>;
  doubt?: string;
}

export const countComparison = (names: Names, count = 1) =>
  requireAtMost("definition", "comparisons", (names.comparisons += count), LIMITS.formComparisons);

function dayFrom({ amount, unit }: Relative): string {
  if (!Number.isInteger(amount) || Math.abs(amount) > 100_000)
    throw new Unsupported("Its period is no whole number of a usable size.");
  if (unit === "days") return `{{ slice(dateAdd(now(), ${amount}, "days"), 0, 10) }}`;
  if (unit !== "months" && unit !== "years") throw new Unsupported("It depends on the time of day.");
  return `{{ slice(addMonths(now(), ${amount * (unit === "years" ? 12 : 1)}), 0, 10) }}`;
}

function numberOf(value: Comparison["value"]): number {
  const number = numberIn(value);
  if (number === undefined) throw new Unsupported(`It compares a number with ${shorten(JSON.stringify(value))}.`);
  return number;
}

export function convertComparison({ name, op, value, ofLength }: Comparison, notes: Notes): JsonObject {
  const { names } = notes;
  countComparison(names);
  const known = names.field(name);
  const read = reference(known?.field.id ?? (names.hasCondition(name) ? `field.${name}` : name));
  const exists = { left: `{{ ${read} }}`, op: "exists" };
  const failingUnanswered = (comparison: JsonObject) => {
    notes.needs.set(comparison, exists);
    return comparison;
  };
  // Their engines fail on a field that does not exist, whatever is asked of it.
  if (!known) return failingUnanswered({ ...exists });

  const { field, section, isRepeated } = known;
  const { type, choices = [] } = field;
  const original = isOriginal(names.source);
  const isBare = section === undefined || !name.startsWith(`${section}.`);
  if (isRepeated) throw new Unsupported(`It reads "${field.id}", which repeats.`);
  if (field.unsupported) notes.doubt = `It reads "${field.id}", which is not fully modelled.`;
  if (original && isBare && section !== undefined) notes.sections.add(section);

  const isOrder = !["eq", "ne", "contains", "lacks"].includes(op);
  const isText = ["text", "email", "phone", "url"].includes(type);
  const misfit = () => new Unsupported(`Its comparison does not apply to "${field.id}", of the type ${type}.`);
  if ((op === "contains" || op === "lacks") !== (type === "choices" && !ofLength)) throw misfit();
  if (typeof value === "object" && type !== "date")
    throw type === "time" || type === "dateTime" ? new Unsupported("It depends on the time of day.") : misfit();

  // So does the original on one that was not asked. An optional one that is blank cannot be told from that here.
  const mayFail =
    original && (isBare || type === "choices" || ofLength) && (field.required !== false || type === "choices");
  const done = (comparison: JsonObject) => (mayFail ? failingUnanswered(comparison) : comparison);

  let left = read;
  let right: ChoiceId;
  if (typeof value === "object") right = dayFrom(value);
  else if (ofLength) {
    if (!isText && type !== "choices") throw misfit();
    // DEFRA's engine holds null for no answer, and measures that word.
    [left, right] = [`length(${read} ?? ${type === "choices" ? "[]" : original ? '""' : '"null"'})`, numberOf(value)];
  } else if (type === "number") [left, right] = [isOrder && !original ? `${read} ?? 0` : read, numberOf(value)];
  else if (type === "boolean" || type === "declaration") {
    if (isOrder || !["true", "false"].includes(String(value))) throw misfit();
    [left, right] = [type === "declaration" ? `${read} ?? false` : read, String(value) === "true"];
  } else if (isMoment(type)) {
    const moment = readMoment(type, String(value).slice(0, { date: 10, monthYear: 7, time: 5, dateTime: 16 }[type]));
    if (moment === undefined) throw misfit();
    right = moment;
  } else if (isOrder && typeof value === "number") {
    if (type !== "choice" || choices.some(({ id }) => numberIn(id) === undefined)) throw misfit();
    const within = choices.map(({ id }) => id).filter((id) => ORDER[op]?.(Number(id) - value));
    return done({ left: `{{ ${read} }}`, op: "in", right: within });
  } else if (isText || type === "choice" || type === "choices") {
    right = choices.find(({ id }) => String(id) === String(value))?.id ?? value;
    if (right !== value)
      notes.doubt = `It compares the ${typeof right} choices of "${field.id}" with a ${typeof value}, which engines treat differently.`;
    if (typeof right === "string") right = verbatim(right);
  } else throw misfit();

  const comparison = { left: `{{ ${left} }}`, op: op === "lacks" ? "contains" : op, right };
  const whole = op === "lacks" ? { not: comparison } : comparison;
  const holdsUnanswered = op === "lacks" || op === "ne" || ofLength;
  return done(mayFail && holdsUnanswered ? { all: [exists, whole] } : whole);
}

const ORDER: Partial<Record<Operator, (difference: number) => boolean>> = {
  gt: (difference) => difference > 0,
  gte: (difference) => difference >= 0,
  lt: (difference) => difference < 0,
  lte: (difference) => difference <= 0,
};

export function convertReference(name: string, notes: Notes): JsonObject {
  const id = notes.names.condition(name);
  notes.refers.add(id);
  return { left: `{{ ${reference(id)} }}`, op: "eq", right: true };
}
