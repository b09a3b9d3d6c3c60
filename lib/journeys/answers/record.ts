import type { Value } from "@/lib/engine/values";
import type { JsonObject } from "@/lib/json";

/**
 * Answers as one object, without those that are undefined. It is filled with no prototype, which takes thousands of
 * keys several times faster than a spread or `Object.fromEntries`, and makes `__proto__` a key like any other.
 */
export function recordOf(fill: (put: (value: Value, id: string) => void) => void): JsonObject {
  const record = Object.create(null) as JsonObject;
  fill((value, id) => {
    if (value !== undefined) record[id] = value;
  });
  return Object.setPrototypeOf(record, Object.prototype) as JsonObject;
}
