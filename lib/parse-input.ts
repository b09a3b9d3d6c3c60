import type { z } from "zod";
import { messageOf, Refusal } from "./errors";
import { explainIssues, parsePlainly } from "./explain-issues";
import { nestsDeeperThan, parseKeepingIds } from "./json";
import { LIMITS } from "./limits";

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  hint = "Correct that and try again.",
): z.output<Schema> {
  const parsed = parsePlainly(schema, input);
  if (!parsed.success) throw new Refusal("INVALID_INPUT", explainIssues(parsed.error), hint);
  return parsed.data;
}

/** `what` names the text in a refusal, such as "The request body". */
export function parseJson(text: string, what: string): unknown {
  try {
    return parseKeepingIds(text);
  } catch (error) {
    throw new Refusal(
      "INVALID_INPUT",
      `${what} is not valid JSON: ${messageOf(error)}.`,
      "Send one JSON value, in UTF-8.",
    );
  }
}

export function requireShallow(value: unknown, what: string, depth: number = LIMITS.jsonDepth) {
  if (nestsDeeperThan(value, depth)) {
    throw new Refusal(
      "LIMIT_EXCEEDED",
      `${what} nests deeper than the limit of ${depth} levels.`,
      "Send flatter data.",
    );
  }
}
