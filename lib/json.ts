export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether lists and objects nest more than `depth` levels. It never descends further than that itself. */
export function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth === 0) return true;
  if (Array.isArray(value)) return value.some((item) => nestsDeeperThan(item, depth - 1));
  for (const key in value) if (nestsDeeperThan((value as JsonObject)[key], depth - 1)) return true;
  return false;
}
