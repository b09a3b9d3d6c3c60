import type { z } from "zod";
import { nearest } from "./nearest";

const SHOWN = 5;

const pathText = (path: readonly PropertyKey[]) =>
  path.map((key, index) => (typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`)).join("");

/** Pass as the second argument of `safeParse`, so that each message says what was expected. */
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

/** One line that names each field at fault. */
export function explainIssues({ issues }: z.ZodError): string {
  const lines = issues
    .slice(0, SHOWN)
    .map(({ path, message }) => (path.length ? `${pathText(path)}: ${message}` : message));
  if (issues.length > SHOWN) lines.push(`and ${issues.length - SHOWN} more`);
  return `${lines.join("; ")}.`;
}
