import { type Definition, definitionSchema } from "@/lib/engine/definition";
import { isJsonObject } from "@/lib/json";
import { parseJsonFile } from "@/lib/json-file";
import { parseInput, requireShallow } from "@/lib/parse-input";

/** From an export, or from what holds one as `definition`: a file of `greenroom pull`, or get_workflow's result. */
export function definitionIn(bytes: Uint8Array): Definition {
  const file = parseJsonFile(bytes);
  const definition = isJsonObject(file) && !file.steps && file.definition ? file.definition : file;
  requireShallow(definition, "It");
  return parseInput(definitionSchema, definition, "Choose a workflow that Greenroom exported.");
}
