import type { z } from "zod";
import { Refusal } from "@/lib/errors";
import { isJsonObject } from "@/lib/json";
import { parseInput, parseJson, requireShallow } from "@/lib/parse-input";
import type { Operation } from "./define";
import { schemasOf } from "./schemas";

const takes = (schema: z.core.JSONSchema.BaseSchema, type: string): boolean =>
  schema.type === type || (schema.anyOf?.some((option) => takes(option, type)) ?? false);

/** Checks a call's arguments, after undoing two habits of AI clients: objects sent as text, and null for "not given". */
export function parseArguments(operation: Operation, given: unknown) {
  const hint = `tools/list and /api/openapi.json describe the arguments of ${operation.name}.`;
  if (!isJsonObject(given)) throw new Refusal("INVALID_INPUT", "The arguments must be a JSON object.", hint);
  const { properties } = schemasOf(operation).input;
  const args: Record<string, unknown> = { ...given };
  for (const [name, schema] of Object.entries(properties)) {
    const value = args[name];
    const takesJson = takes(schema, "object") || takes(schema, "array");
    if (typeof value === "string" && takesJson && (!takes(schema, "string") || /^\s*\[\s*["\]]/.test(value)))
      args[name] = parseJson(value, name);
    else if (value === undefined || (value === null && (schema.type || schema.anyOf) && !takes(schema, "null")))
      Reflect.deleteProperty(args, name);
    requireShallow(args[name], name);
  }
  return parseInput(operation.input, args, hint);
}
