import { type Json, parseKeepingIds } from "@/lib/json";
import { OPERATORS } from "../conditions";
import { measure } from "../size";
import { describe, identityOf, isEmpty, member, type Value } from "../values";
import * as a from "./arguments";
import { define, type TemplateFunction } from "./arguments";
import { CONVERT, finite } from "./operators";
import { templateError } from "./scope";
import { checkLength, joinText, toJson, toText } from "./text";

/** Moves the decimal point in the number's text, so that 1.005 rounds to 1.01 as it does on paper. */
function shift(value: number, places: number): number {
  const [digits, exponent = 0] = String(value).split("e");
  return Number(`${digits}e${Number(exponent) + places}`);
}

const round = (value: number, places = 0) =>
  Math.sign(value) * shift(Math.round(shift(Math.abs(value), places)), -places);

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Takes two numbers, or one list of them. */
const extreme = (pick: (a: number, b: number) => number) =>
  define([{ ...a.anything, like: 1 }, a.optional(a.number)], (first, second) => {
    const values = a.numbers.read(second === undefined ? first : [first ?? null, second]);
    if (values === a.WRONG) throw templateError("min() and max() take two numbers, or a list of numbers.");
    return values.length === 0 ? null : values.reduce((best, value) => pick(best, value));
  });

function replace(text: string, find: string, replacement: string): string {
  const pieces = text.split(find);
  checkLength(text.length + (pieces.length - 1) * (replacement.length - find.length));
  return pieces.join(replacement);
}

function contains(whole: Value, part: Value): boolean {
  const holds = OPERATORS.contains(whole, part);
  if (holds === undefined) throw templateError(`contains() cannot look for ${describe(part)} in text.`, CONVERT);
  return holds;
}

function parseJson(text: string): Json {
  let value: Json;
  try {
    value = parseKeepingIds(text, (_key, item) => (typeof item === "number" ? finite(item) : item));
  } catch {
    throw templateError("parseJson() was given text that is not JSON, or is past what JSON can hold.");
  }
  measure(value, "The value that parseJson() read");
  return value;
}

export function urlEncode(text: string): string {
  try {
    return encodeURIComponent(text);
  } catch {
    throw templateError("Text with half of a surrogate pair cannot go into a URL.");
  }
}

function iso(epochMs: number): string {
  const date = new Date(epochMs);
  if (Number.isNaN(date.getTime())) throw templateError("The date is out of range.");
  return date.toISOString();
}

/** By the calendar in UTC. A day that the month lacks becomes its last. */
function addMonths(date: Date, months: number): string {
  const moved = new Date(date);
  moved.setUTCMonth(date.getUTCMonth() + months);
  if (moved.getUTCDate() !== date.getUTCDate()) moved.setUTCDate(0);
  return iso(moved.getTime());
}

const DATE_FIELDS = { YYYY: "year", MM: "month", DD: "day", HH: "hour", mm: "minute", ss: "second" } as const;
const clocks = new Map<string, Intl.DateTimeFormat>();

function clockIn(timeZone: string): Intl.DateTimeFormat {
  const key = timeZone.toLowerCase();
  let clock = clocks.get(key);
  try {
    clock ??= new Intl.DateTimeFormat("en-GB", { timeZone, dateStyle: "short", timeStyle: "medium" });
  } catch {
    throw templateError("formatDate() was given an unknown time zone.", 'Use a name such as "Europe/Prague".');
  }
  clocks.set(key, clock);
  return clock;
}

function formatDate(date: Date, pattern: string, timeZone = "UTC"): string {
  const parts = new Map(
    clockIn(timeZone)
      .formatToParts(date)
      .map(({ type, value }) => [type, value]),
  );
  return pattern.replace(
    /YYYY|MM|DD|HH|mm|ss/g,
    (token) => parts.get(DATE_FIELDS[token as keyof typeof DATE_FIELDS]) ?? "",
  );
}

export const FUNCTIONS = new Map<string, TemplateFunction>(
  Object.entries({
    text: define([a.anything], toText),
    number: define([a.numeric], (value) => value),
    json: define([a.anything], toJson),
    parseJson: define([{ ...a.text, like: "{}" }], parseJson),
    exists: define([a.perhaps], OPERATORS.exists),
    isEmpty: define([a.perhaps], isEmpty),

    upper: define([a.text], (text) => text.toUpperCase()),
    lower: define([a.text], (text) => text.toLowerCase()),
    trim: define([a.text], (text) => text.trim()),
    replace: define([a.text, a.text, a.text], replace),
    split: define([a.text, a.text], (text, separator) => (separator ? text.split(separator) : [...text])),
    startsWith: define([a.text, a.text], OPERATORS.startsWith),
    endsWith: define([a.text, a.text], OPERATORS.endsWith),
    urlEncode: define([a.text], urlEncode),
    base64: define([a.text], (text) => Buffer.from(text).toString("base64")),

    round: define([a.number, a.optional(a.integer)], round),
    floor: define([a.number], Math.floor),
    ceil: define([a.number], Math.ceil),
    abs: define([a.number], Math.abs),
    min: extreme(Math.min),
    max: extreme(Math.max),
    sum: define([a.numbers], sum),
    average: define([a.numbers], (values) => (values.length === 0 ? null : sum(values) / values.length)),

    length: define([a.sequence], (value) => value.length),
    slice: define([a.sequence, a.integer, a.optional(a.integer)], (value, from, to) => value.slice(from, to)),
    contains: define([a.sequence, a.anything], contains),
    first: define([a.list], (items) => items[0] ?? null),
    last: define([a.list], (items) => items.at(-1) ?? null),
    join: define([a.list, a.optional(a.text)], (items, separator = ", ") => joinText(items, separator)),
    pluck: define([a.list, a.text], (items, key) => items.map((item) => member(item, key) ?? null)),
    unique: define([a.list], (items) => [...new Map(items.map((item) => [identityOf(item), item])).values()]),
    concat: define([a.list, a.list], (first, second) => first.concat(second)),
    keys: define([a.object], (value) => Object.keys(value)),
    values: define([a.object], (value) => Object.values(value)),

    now: { takes: [], call: (_values, scope) => iso(scope.now) },
    date: define([a.date], (date) => date.toISOString()),
    timestamp: define([a.date], (date) => date.getTime()),
    dateAdd: define([a.date, a.number, a.unit], (date, amount, unitMs) => iso(date.getTime() + amount * unitMs)),
    addMonths: define([a.date, a.integer], addMonths),
    dateDiff: define([a.date, a.date, a.unit], (later, earlier, unitMs) => (+later - +earlier) / unitMs),
    formatDate: define([a.date, a.text, a.optional({ ...a.text, like: "UTC" })], formatDate),
  } satisfies Record<string, TemplateFunction>),
);
