// Dates and times. Each is answered in parts or as ISO text, and is stored as that text, which sorts in time order.
import { z } from "zod";
import type { Value } from "@/lib/engine/values";
import { isJsonObject } from "@/lib/json";
import type { FieldType } from "../model/field";

const isDay = (text: string) => z.regexes.date.test(text) && text >= "1000" && text < "3001";
const TIME = z.regexes.time({ precision: -1 });

const MOMENTS = {
  date: { layout: "year-month-day", fits: isDay },
  monthYear: { layout: "year-month", fits: (text: string) => isDay(`${text}-01`) },
  time: { layout: "hour:minute", fits: (text: string) => TIME.test(text) },
  dateTime: {
    layout: "year-month-dayThour:minute",
    fits: (text: string) => isDay(text.slice(0, 10)) && text[10] === "T" && TIME.test(text.slice(11)),
  },
};
export type MomentType = keyof typeof MOMENTS;

export const isMoment = (type: FieldType): type is MomentType => type in MOMENTS;

const PART = /year|month|day|hour|minute/g;

export const momentParts = (type: MomentType): string[] => MOMENTS[type].layout.match(PART) ?? [];

/** Undefined where it is no real date or time. */
export function readMoment(type: MomentType, given: Value): string | undefined {
  const { layout, fits } = MOMENTS[type];
  const padded = (part: Value) =>
    (typeof part === "number" || typeof part === "string") && part !== "" ? String(part).trim().padStart(2, "0") : "?";
  const text = isJsonObject(given) ? layout.replace(PART, (part) => padded(given[part])) : given;
  return typeof text === "string" && fits(text.trim()) ? text.trim() : undefined;
}

export const isBound = (type: FieldType, bound: string | number) =>
  isMoment(type) ? readMoment(type, bound) === bound : typeof bound === "number";

export const addDays = (from: string, days: number) =>
  new Date(Date.parse(from) + days * 86_400_000).toISOString().slice(0, 10);

export const todayInUtc = () => new Date().toISOString().slice(0, 10);
