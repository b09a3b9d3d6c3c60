import type { z } from "zod";
import { stopListsEarly } from "./first-fault";
import { holdsMoreThan } from "./json";
import { nearest } from "./nearest";

const SHOWN = 5;

const pathText = (path: readonly PropertyKey[]) =>
  path.map((key, index) => (typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`)).join("");

/** Makes each message of `safeParse` say what was expected. */
export const PLAIN_MESSAGES: z.core.ParseContext<z.core.$ZodIssue> = {
  error(issue) {
    if (issue.code === "invalid_type" && issue.input === undefined) return `Required: expected ${issue.expected}`;
    if (issue.code !== "unrecognized_keys") return undefined;
    const known = Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {});
    const unknown = issue.keys.slice(0, SHOWN).map((key) => {
      const guess = nearest(key, known);
      return `"${key.slice(0, 80)}"${guess ? ` (did you mean "${guess}"?)` : ""}`;
    });
    return `Unknown name ${unknown.join(", ")}`;
  },
};

/** Zod's own `validate` stops at a fault in this way, but tells nothing about it. */
const FIRST_FAULT = { ...PLAIN_MESSAGES, abortEarly: true };

/** Past this many values, finding every fault could take seconds and gigabytes. */
const FULLY_CHECKED = 5000;

/** `safeParse` in plain words, for input of any size: a large one is checked only as far as its first fault. */
export function parsePlainly<Schema extends z.ZodType>(schema: Schema, input: unknown) {
  stopListsEarly(schema);
  const first = schema.safeParse(input, FIRST_FAULT);
  return first.success || holdsMoreThan(input, FULLY_CHECKED) ? first : schema.safeParse(input, PLAIN_MESSAGES);
}

/** One line that names each field at fault. */
export function explainIssues({ issues }: z.ZodError): string {
  const lines = issues
    .slice(0, SHOWN)
    .map(({ path, message }) => (path.length ? `${pathText(path)}: ${message}` : message));
  if (issues.length > SHOWN) lines.push(`and ${issues.length - SHOWN} more`);
  return `${lines.join("; ")}.`;
}
