// Dates and times. Each is answered in parts or as ISO text, and is stored as that text, which sorts in time order.
import { z } from "zod";
import type { Value } from "@/lib/engine/values";
import { isJsonObject } from "@/lib/json";
import type { FieldType } from "../model/field";

const isDay = (text: string) => z.regexes.date.test(text) && text >= "1000" && text < "3001";
const TIME = z.regexes.time({ precision: -1 });

/** `layout` has the names of the parts, with what stands between them. */
const moment = (layout: string, fits: (text: string) => boolean) => ({
  parts: layout.split(/[-T:]/),
  separators: layout.match(/[-T:]/g) ?? [],
  fits,
});

const MOMENTS = {
  date: moment("year-month-day", isDay),
  monthYear: moment("year-month", (text) => isDay(`${text}-01`)),
  time: moment("hour:minute", (text) => TIME.test(text)),
  dateTime: moment(
    "year-month-dayThour:minute",
    (text) => isDay(text.slice(0, 10)) && text[10] === "T" && TIME.test(text.slice(11)),
  ),
};
export type MomentType = keyof typeof MOMENTS;

export const isMoment = (type: FieldType): type is MomentType => type in MOMENTS;

export const momentParts = (type: MomentType): string[] => MOMENTS[type].parts;

function padded(part: Value) {
  const digits = typeof part === "number" || typeof part === "string" ? String(part).trim() : "";
  return digits.length === 1 ? `0${digits}` : digits;
}

/** Undefined where it is no real date or time. */
export function readMoment(type: MomentType, given: Value): string | undefined {
  const { parts, separators, fits } = MOMENTS[type];
  const text = isJsonObject(given)
    ? parts.reduce((text, part, index) => text + padded(given[part]) + (separators[index] ?? ""), "")
    : typeof given === "string" && given.trim();
  return text && fits(text) ? text : undefined;
}

export const isBound = (type: FieldType, bound: string | number) =>
  isMoment(type) ? readMoment(type, bound) === bound : typeof bound === "number";

export const todayInUtc = () => new Date().toISOString().slice(0, 10);
