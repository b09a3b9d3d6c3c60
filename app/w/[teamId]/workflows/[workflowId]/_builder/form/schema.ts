// Reading a param's JSON Schema.
import { capitalised } from "@/app/_ui/format";
import type { Value } from "@/lib/engine/values";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import type { Editor } from "@/lib/steps/editors";

export interface Schema {
  type?: string | string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  enum?: Json[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  title?: string;
  description?: string;
  default?: Json;
  "x-editor"?: Editor;
}

export interface ValueProps {
  /** Names its control. */
  label: string;
  id?: string;
  schema: Schema;
  value: Value;
  onChange(value: Value): void;
}

export const KINDS = {
  string: "Text",
  number: "Number",
  boolean: "True or false",
  null: "Null",
  array: "List",
  object: "Fields",
};
export type Kind = keyof typeof KINDS;

export const kindOf = (value: Json) =>
  (value === null ? "null" : Array.isArray(value) ? "array" : typeof value) as Kind;

export const objectIn = (value: Value): JsonObject => (isJsonObject(value) ? value : {});

export function kindsOf({ type, anyOf, oneOf }: Schema): Kind[] {
  const types = (anyOf ?? oneOf)?.flatMap(kindsOf) ?? [type ?? Object.keys(KINDS)].flat();
  return [...new Set(types.map((name) => (name === "integer" ? "number" : (name as Kind))))];
}

/** The part of a union that describes values of this kind. */
export const variantOf = (schema: Schema, kind: Kind): Schema =>
  (schema.anyOf ?? schema.oneOf)?.find((variant) => kindsOf(variant).includes(kind)) ?? schema;

/** The number, truth value or null that some text spells, where `kinds` allows one. Otherwise, the text. */
export function literalIn(text: string, kinds: Kind[]): Json {
  const number = Number(text);
  // Where text would do too, "007" and "1.10" stay as they were typed. So does an ID too long for a number.
  const isNumber = kinds.includes("string") ? String(number) === text : /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text);
  if (kinds.includes("number") && isNumber && Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  if (kinds.includes("boolean") && (text === "true" || text === "false")) return text === "true";
  return kinds.includes("null") && text === "null" ? null : text;
}

const ACRONYMS = /\b(url|sql|html|id|ts|b?cc)(s?)\b/g;

/** "maxOutputTokens" as "Max output tokens". */
export const labelOf = (name: string) =>
  capitalised(
    name
      .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
      .replace(/^workflow id/, "workflow")
      .replace(ACRONYMS, (_, acronym: string, plural: string) => acronym.toUpperCase() + plural),
  );

/** Without the sentences that send a client to a tool: here a picker does that job. */
export const forPeople = (description = "") =>
  description
    .split(/(?<=\.) /)
    .filter((sentence) => !/\blist_[a-z_]+|^\{left/.test(sentence))
    .join(" ")
    .replaceAll("`when`", "condition")
    .replaceAll(". `next`", ". The next step")
    .replaceAll("`next`", "the next step")
    .replaceAll("`", "");
