import { z } from "zod";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import type { Value } from "../values";
import type { Scope } from "./scope";

export const WRONG = Symbol("wrong type");

export interface Argument<T> {
  expected: string;
  /** A value that fits, for synthetic input. */
  like: Value;
  read(value: Value): T | typeof WRONG;
  optional?: boolean;
  mayBeMissing?: boolean;
}

const matching = <T extends Value>(expected: string, like: Value, fits: (value: Value) => boolean): Argument<T> => ({
  expected,
  like,
  read: (value) => (fits(value) ? (value as T) : WRONG),
});

const isText = (value: Value) => typeof value === "string";
const isNumber = (value: Value) => typeof value === "number";

export const anything = matching<Value>("a value", undefined, () => true);
export const perhaps = { ...anything, mayBeMissing: true };
export const text = matching<string>("text", undefined, isText);
export const number = matching<number>("a number", 1, isNumber);
export const integer = matching<number>("a whole number", 1, Number.isInteger);
export const list = matching<Json[]>("a list", [], Array.isArray);
export const object = matching<JsonObject>("an object", {}, isJsonObject);
export const sequence = matching<string | Json[]>("text or a list", undefined, (v) => isText(v) || Array.isArray(v));
export const numbers = matching<number[]>("a list of numbers", [1], (v) => Array.isArray(v) && v.every(isNumber));

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export const numeric: Argument<number> = {
  expected: "a number, or text that holds one",
  like: 1,
  read: (value) => (isNumber(value) || (isText(value) && DECIMAL.test(value.trim())) ? Number(value) : WRONG),
};

// Only forms that mean the same on every server, whatever its time zone.
const isoDate = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);

export const date: Argument<Date> = {
  expected: "a date (2030-01-31, 2030-01-31T09:00:00Z or epoch milliseconds)",
  like: "2030-01-31T09:00:00.000Z",
  read(value) {
    if (!isNumber(value) && !(isText(value) && isoDate.safeParse(value).success)) return WRONG;
    const parsed = new Date(value);
    return Number.isNaN(parsed.getTime()) ? WRONG : parsed;
  },
};

const UNIT_MS = new Map(Object.entries({ seconds: 1e3, minutes: 6e4, hours: 36e5, days: 864e5, weeks: 6048e5 }));

export const unit: Argument<number> = {
  expected: `a unit (${[...UNIT_MS.keys()].join(", ")})`,
  like: "days",
  read: (value) => (isText(value) ? UNIT_MS.get(value) : undefined) ?? WRONG,
};

export const optional = <T>(argument: Argument<T>): Argument<T | undefined> => ({ ...argument, optional: true });

export interface TemplateFunction {
  takes: readonly Argument<unknown>[];
  call(values: unknown[], scope: Scope): Value;
}

export const define = <Values extends unknown[]>(
  takes: { [Place in keyof Values]: Argument<Values[Place]> },
  call: (...values: Values) => Value,
): TemplateFunction => ({ takes, call: (values) => call(...(values as Values)) });
