// Turns what a respondent typed into the value that conditions and actions see, or into why it is refused.
import { z } from "zod";
import { addDays } from "@/lib/add-days";
import { compilePattern } from "@/lib/engine/pattern";
import { member, type Value } from "@/lib/engine/values";
import { isJsonObject, type JsonObject } from "@/lib/json";
import { partsOf, type FieldDefinition, type FieldType } from "../model/field";
import { choice, choices, features, files } from "./lists";
import { readMoment, type MomentType } from "./moments";
import { Invalid, notA, outside, type Reader, type Setting } from "./rules";

export function isBlank(value: Value): boolean {
  if (typeof value === "string") return value.trim() === "";
  if (typeof value !== "object" || value === null) return value === undefined || value === null;
  if (Array.isArray(value)) return value.every(isBlank);
  for (const key in value) if (!isBlank(value[key])) return false;
  return true;
}

const text =
  (what: string, fits?: (text: string) => boolean): Reader =>
  ({ minLength, maxLength, maxWords, pattern }) => {
    let compiled: ReturnType<typeof compilePattern> | undefined;
    return (given) => {
      if (typeof given !== "string" && typeof given !== "number") return notA(what);
      const value = String(given).trim();
      if (fits && !fits(value)) return notA(what);
      const fault =
        outside(value.length, minLength, maxLength, "Length", " characters") ??
        (maxWords === undefined ? undefined : outside(value.split(/\s+/).length, 0, maxWords, "Words", " words"));
      if (fault) return fault;
      return pattern === undefined || (compiled ??= compilePattern(pattern)).test(value)
        ? value
        : new Invalid("pattern", `must match ${pattern}`);
    };
  };

const number: Reader =
  ({ min, max, decimals }) =>
  (given) => {
    const value = typeof given === "string" && /^[+-]?(\d+(\.\d*)?|\.\d+)$/.test(given.trim()) ? Number(given) : given;
    if (typeof value !== "number" || Math.abs(value) > Number.MAX_SAFE_INTEGER) return notA("a number");
    if (decimals !== undefined && Number(value.toFixed(decimals)) !== value)
      return new Invalid(
        "decimals",
        decimals ? `must have at most ${decimals} decimal places` : "must be a whole number",
      );
    return outside<string | number>(value, min, max) ?? value;
  };

const moment =
  (type: MomentType): Reader =>
  ({ min, max, maxDaysInPast: past, maxDaysInFuture: future }) =>
  (given, { today }) => {
    const value = readMoment(type, given);
    if (value === undefined) return notA(type === "time" ? "a real time" : "a real date");
    const first = past === undefined ? undefined : addDays(today, -past);
    const last = future === undefined ? undefined : addDays(today, future);
    return outside<string | number>(value, min, max) ?? outside(value.slice(0, 10), first, last) ?? value;
  };

const boolean = (given: Value) =>
  given === true || given === "true" ? true : given === false || given === "false" ? false : notA("true or false");

const compound: Reader = (field) => {
  const parts = partsOf(field).map((part) => ({ id: part.id, label: part.label ?? part.id, read: readerOf(part) }));
  const ids = parts.map(({ id }) => id);
  return (given, setting) => {
    if (!isJsonObject(given) || Object.keys(given).some((id) => !ids.includes(id))) return notA(`{${ids.join(", ")}}`);
    const whole: JsonObject = {};
    for (const { id, label, read } of parts) {
      const value = read(member(given, id), setting);
      if (value instanceof Invalid) return new Invalid(value.code, `(${label}) ${value.fault}`, id);
      if (value !== undefined) whole[id] = value;
    }
    return whole;
  };
};

const READERS: Record<FieldType, Reader> = {
  text: text("text"),
  email: text("an email address", (value) => value.length <= 254 && z.regexes.email.test(value)),
  phone: text("a telephone number", (value) => /^[\d\s+()-]+$/.test(value)),
  url: text("a web address", (value) => /^https?:\/\/\S+$/i.test(value) && URL.canParse(value)),
  number,
  boolean: () => boolean,
  declaration:
    ({ required = true }) =>
    (given) =>
      required && boolean(given) === false ? new Invalid("required", "must be agreed to") : boolean(given),
  choice,
  choices,
  date: moment("date"),
  monthYear: moment("monthYear"),
  time: moment("time"),
  dateTime: moment("dateTime"),
  address: compound,
  group: compound,
  files,
  features,
};

/** Gives undefined for an answer that was left blank, as it may be. */
export type ReadAnswer = (given: Value, setting: Setting) => Value | Invalid;

export function readerOf(field: FieldDefinition): ReadAnswer {
  const { type, required = true } = field;
  const read = READERS[type](field);
  return (given, setting) => {
    if (given !== undefined && !isBlank(given)) return read(given, setting);
    if (required) return new Invalid("required", "is required");
    return type === "choices" ? [] : type === "declaration" ? false : undefined;
  };
}
