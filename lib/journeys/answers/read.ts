// Turns what a respondent typed into the value that conditions and actions see, or into why it is refused.
import { z } from "zod";
import { compilePattern } from "@/lib/engine/pattern";
import { member, type Value } from "@/lib/engine/values";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import { partsOf, type FieldDefinition, type FieldType } from "../model/field";
import type { Choice } from "../model/form";
import { addDays, isMoment, readMoment } from "./moments";

export class Invalid {
  constructor(
    readonly code: string,
    /** Follows the field's label. */
    readonly fault: string,
    readonly part?: string,
  ) {}
}

export interface Setting {
  today: string;
  /** Those on offer now. */
  choices: Choice[];
}

type Reader = (given: Json, field: FieldDefinition, setting: Setting) => Json | Invalid;

export function isBlank(value: Value): boolean {
  if (typeof value === "string") return value.trim() === "";
  if (typeof value !== "object" || value === null) return value === undefined || value === null;
  return Object.values(value).every(isBlank);
}

const notA = (what: string) => new Invalid("format", `must be ${what}`);

function outside<Bound extends string | number>(
  value: Bound,
  min: Bound | undefined,
  max: Bound | undefined,
  code = "",
  unit = "",
) {
  if (min !== undefined && value < min) return new Invalid(`min${code}`, `must be at least ${min}${unit}`);
  if (max !== undefined && value > max) return new Invalid(`max${code}`, `must be at most ${max}${unit}`);
}

const text =
  (what: string, fits?: (text: string) => boolean): Reader =>
  (given, { minLength, maxLength, maxWords, pattern }) => {
    if (typeof given !== "string" && typeof given !== "number") return notA(what);
    const value = String(given).trim();
    if (fits && !fits(value)) return notA(what);
    const fault =
      outside(value.length, minLength, maxLength, "Length", " characters") ??
      (maxWords === undefined ? undefined : outside(value.split(/\s+/).length, 0, maxWords, "Words", " words"));
    if (fault) return fault;
    return pattern === undefined || compilePattern(pattern).test(value)
      ? value
      : new Invalid("pattern", `must match ${pattern}`);
  };

const number: Reader = (given, { min, max, decimals }) => {
  const value = typeof given === "string" && /^[+-]?(\d+(\.\d*)?|\.\d+)$/.test(given.trim()) ? Number(given) : given;
  if (typeof value !== "number" || Math.abs(value) > Number.MAX_SAFE_INTEGER) return notA("a number");
  if (decimals !== undefined && Number(value.toFixed(decimals)) !== value)
    return new Invalid(
      "decimals",
      decimals ? `must have at most ${decimals} decimal places` : "must be a whole number",
    );
  return outside<string | number>(value, min, max) ?? value;
};

const moment: Reader = (given, { type, min, max, maxDaysInPast: past, maxDaysInFuture: future }, { today }) => {
  const value = isMoment(type) ? readMoment(type, given) : undefined;
  if (value === undefined) return notA(type === "time" ? "a real time" : "a real date");
  const [first, last] = [past && -past, future].map((days) => (days === undefined ? days : addDays(today, days)));
  return outside<string | number>(value, min, max) ?? outside(value.slice(0, 10), first, last) ?? value;
};

const indexes = new WeakMap<Choice[], Map<string, Choice>>();

/** By its ID as text, which is how a browser posts it: "2" picks the choice 2. */
function chosen(given: Json, { choices }: Setting) {
  const index = indexes.get(choices) ?? new Map(choices.map((one) => [String(one.id), one]));
  indexes.set(choices, index);
  return typeof given === "object" ? undefined : index.get(String(given));
}

const choice: Reader = (given, _field, setting) =>
  chosen(given, setting)?.id ?? new Invalid("choice", "must be one of the choices on offer");

const boolean: Reader = (given) =>
  given === true || given === "true" ? true : given === false || given === "false" ? false : notA("true or false");

const listOf =
  (read: Reader): Reader =>
  (given, field, setting) => {
    const items = (Array.isArray(given) ? given : [given]).map((item) => read(item, field, setting));
    const fault = items.find((item) => item instanceof Invalid);
    return fault ?? outside(items.length, field.minItems, field.maxItems, "Items", " items") ?? (items as Json[]);
  };

const choices: Reader = (given, field, setting) => {
  const distinct = [...new Set((Array.isArray(given) ? given : [given]).map((id) => chosen(id, setting)))];
  const alone = distinct.length > 1 && distinct.find((one) => one?.exclusive);
  if (alone) return new Invalid("exclusive", `cannot have "${alone.id}" with another choice`);
  return listOf(choice)(
    distinct.map((one) => one?.id ?? null),
    field,
    setting,
  );
};

const fileSchema = z.strictObject({ name: z.string().min(1), type: z.string().optional() });

const file: Reader = (given, { accept }) => {
  const value = fileSchema.safeParse(typeof given === "string" ? { name: given } : given).data;
  if (!value) return notA("files, each as {name, type}");
  const allows = (kind: string) =>
    kind.startsWith(".")
      ? value.name.toLowerCase().endsWith(kind.toLowerCase())
      : kind.endsWith("/*")
        ? value.type?.startsWith(kind.slice(0, -1))
        : value.type === kind;
  return !accept || accept.some(allows) ? value : new Invalid("accept", `must have the type ${accept.join(" or ")}`);
};

const feature: Reader = (given) =>
  member(given, "type") === "Feature" && Array.isArray(member(member(given, "geometry"), "coordinates"))
    ? given
    : notA("GeoJSON features");

const compound: Reader = (given, field, setting) => {
  const parts = partsOf(field);
  const ids = parts.map(({ id }) => id);
  if (!isJsonObject(given) || Object.keys(given).some((id) => !ids.includes(id))) return notA(`{${ids.join(", ")}}`);
  const value: JsonObject = {};
  for (const part of parts) {
    const read = readAnswer(part, member(given, part.id), setting);
    if (read instanceof Invalid) return new Invalid(read.code, `(${part.label ?? part.id}) ${read.fault}`, part.id);
    if (read !== undefined) value[part.id] = read;
  }
  return value;
};

const READERS: Record<FieldType, Reader> = {
  text: text("text"),
  email: text("an email address", (value) => value.length <= 254 && z.regexes.email.test(value)),
  phone: text("a telephone number", (value) => /^[\d\s+()-]+$/.test(value)),
  url: text("a web address", (value) => /^https?:\/\/\S+$/i.test(value) && URL.canParse(value)),
  number,
  boolean,
  declaration(given, field, setting) {
    const agreed = boolean(given, field, setting);
    return agreed === false && field.required !== false ? new Invalid("required", "must be agreed to") : agreed;
  },
  choice,
  choices,
  date: moment,
  monthYear: moment,
  time: moment,
  dateTime: moment,
  address: compound,
  group: compound,
  files: listOf(file),
  features: listOf(feature),
};

/** Undefined: left blank, as it may be. */
export function readAnswer(field: FieldDefinition, given: Value, setting: Setting): Value | Invalid {
  if (given !== undefined && !isBlank(given)) return READERS[field.type](given, field, setting);
  if (field.required !== false) return new Invalid("required", "is required");
  return field.type === "choices" ? [] : field.type === "declaration" ? false : undefined;
}
