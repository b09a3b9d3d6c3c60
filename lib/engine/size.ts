import type { Json } from "@/lib/json";
import { formatBytes, LIMITS } from "@/lib/limits";
import { StepFailure } from "./failure";

const SHORT_TEXT = 64;

function scalarBytes(value: number | boolean | null | undefined): number {
  if (typeof value !== "number") return value === false ? 5 : 4;
  // Most numbers are small and whole, and need not be printed to be measured.
  if (value >= 0 && value < 10_000 && Number.isInteger(value))
    return value < 10 ? 1 : value < 100 ? 2 : value < 1000 ? 3 : 4;
  return String(value).length;
}

/** What is left of `room`. It stops once that is negative, since shared parts can make a small value vast as JSON. */
function roomAfter(value: Json | undefined, room: number, depth: number): number {
  if (typeof value === "string")
    return room - 2 - (value.length > SHORT_TEXT ? Buffer.byteLength(value) : value.length);
  if (typeof value !== "object" || value === null) return room - scalarBytes(value);
  if (depth === 0) return NaN;
  // The opening bracket. Each member pays for the comma or bracket after it.
  const inside = (room -= 1);
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length && room >= 0; i++) room = roomAfter(value[i], room - 1, depth - 1);
  } else {
    for (const key in value) {
      room = roomAfter(value[key], room - key.length - 4, depth - 1);
      if (!(room >= 0)) break;
    }
  }
  return room === inside ? room - 1 : room;
}

/** True only where the JSON is longer than `bytes`, without making it. The estimate is never too high. */
export const isPast = (value: Json | undefined, bytes: number) =>
  value !== undefined && roomAfter(value, bytes, Infinity) < 0;

/** About the size of `value` as JSON. Fails if it is too deep, or too large for a step together with `used` bytes. */
export function measure(value: Json, what: string, used = 0): number {
  const room = LIMITS.stepOutputBytes - used;
  const left = roomAfter(value, room, LIMITS.jsonDepth);
  if (left >= 0) return room - left;
  if (Number.isNaN(left)) {
    throw new StepFailure("LIMIT_EXCEEDED", `${what} nests deeper than the limit of ${LIMITS.jsonDepth} levels.`);
  }
  throw tooLarge(what);
}

export const tooLarge = (what: string) =>
  new StepFailure("LIMIT_EXCEEDED", `${what} is larger than the limit of ${formatBytes(LIMITS.stepOutputBytes)}.`, {
    hint: "Keep only the fields and items that later steps need.",
  });
