import { LIMITS } from "@/lib/limits";
import { measure, tooLarge } from "../size";
import { isNothing, type Value } from "../values";

const WHAT = "The text that a template builds";

/** Call it before building the text, so that no memory is spent on a refusal. */
export function checkLength(length: number): void {
  if (length > LIMITS.stepOutputBytes) throw tooLarge(WHAT);
}

export function toJson(value: Value): string {
  measure(value ?? null, WHAT);
  return JSON.stringify(value ?? null);
}

/** How a value reads inside text: nothing as "", and lists and objects as JSON. */
export function toText(value: Value): string {
  if (typeof value === "string") return value;
  if (isNothing(value)) return "";
  return typeof value === "object" ? toJson(value) : String(value);
}

export function joinText(values: readonly Value[], separator: string): string {
  let length = -separator.length;
  const texts = values.map((value) => {
    const text = toText(value);
    checkLength((length += text.length + separator.length));
    return text;
  });
  return texts.join(separator);
}
