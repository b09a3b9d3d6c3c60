import type { z } from "zod";
import { explainIssues, parsePlainly, PLAIN_MESSAGES } from "@/lib/explain-issues";
import type { Json, JsonObject } from "@/lib/json";
import { StepFailure } from "../failure";
import type { StepKind } from "../kind";
import type { Params } from "../plan";
import type { Report } from "../problem";
import { holdsTemplate } from "../templates/parse";
import type { Evaluate } from "../templates/scope";
import { hasTemplates, type Site } from "../templates/template";
import { member, type Value } from "../values";

type Issue = z.core.$ZodIssue;
type CompileParam = (name: string, value: Json, site: Partial<Site>) => Evaluate<Json>;

const LIKE_TYPE: Record<string, Json> = { number: 1, int: 1, boolean: true, array: [], object: {}, record: {} };
export const LOOKS_LIKE_TEMPLATE = /\{\{\s*(\d+\.[A-Za-z_]|\d+\s*\}\}|\$item|\$index|\$\.|@\.)/;
const LOOKS_LIKE_SECRET = /\{\{\s*\$(secret|key)\./;

export const NO_PARAMS: Params = { resolve: () => ({}), check: (resolved) => resolved };

export function reportIssues(kind: StepKind, error: z.ZodError, report: Report): void {
  const fix = `Correct the params of ${kind.key}. For example: ${JSON.stringify(kind.example.params ?? {})}`;
  report.error("INVALID_PARAMS", explainIssues(error), fix);
}

/** The templated value that an issue is about, if it is about one: such a value can be judged only at run time. */
function templateAt(params: JsonObject, issue: Issue): Value {
  let value: Value = params;
  for (const key of issue.path) {
    if (holdsTemplate(value)) break;
    value = member(value, key as string | number);
  }
  return holdsTemplate(value) || (issue.code === "invalid_union" && hasTemplates(value)) ? value : undefined;
}

function likeFor(issue: Issue): Value {
  if (issue.code === "invalid_value") return issue.values[0] as Json;
  return issue.code === "invalid_type" ? LIKE_TYPE[issue.expected] : undefined;
}

function checkLiteral(name: string, value: Json, report: Report): void {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (LOOKS_LIKE_SECRET.test(text)) {
    report.error("MISPLACED_SECRET", `"${name}" cannot use a secret.`, "Use it in a step that calls out.");
  } else if (LOOKS_LIKE_TEMPLATE.test(text)) {
    const message = `"${name}" is taken as written, so the {{ … }} in it is not filled in.`;
    report.warning("TEMPLATE_IGNORED", message, "Pass the value in through another of the step's params.");
  }
}

/** For the kinds whose params the engine resolves. What holds no template is checked now, and the rest on each run. */
export function compileParams(kind: StepKind, written: JsonObject, report: Report, compile: CompileParam): Params {
  const entries = Object.entries(written);
  const isLiteral = ([name]: [string, Json]) => kind.literal?.includes(name) ?? false;
  const literal = Object.fromEntries(entries.filter(isLiteral));
  const open = Object.fromEntries(entries.filter((entry) => !isLiteral(entry)));
  for (const [name, value] of Object.entries(literal)) checkLiteral(name, value, report);

  const parsed = kind.params.safeParse(written, PLAIN_MESSAGES);
  const likes = new Map<string, Value>();
  if (parsed.error) {
    const issues = parsed.error.issues.filter((issue) => {
      const template = templateAt(open, issue);
      if (typeof template === "string") likes.set(template, likeFor(issue));
      return template === undefined;
    });
    if (issues.length > 0) reportIssues(kind, { issues } as z.ZodError, report);
  }

  const changing = Object.entries(open)
    .filter(([, value]) => hasTemplates(value))
    .map(([name, value]) => ({
      name,
      evaluate: compile(name, value, {
        likes,
        isUrl: kind.urls?.includes(name),
        escape: Object.hasOwn(kind.escapes ?? {}, name) ? kind.escapes?.[name] : undefined,
      }),
    }));
  if (changing.length === 0 && parsed.success) return { resolve: () => open, check: () => parsed.data };

  return {
    resolve(scope) {
      const resolved = { ...open };
      for (const { name, evaluate } of changing) resolved[name] = evaluate(scope);
      return resolved;
    },
    check(resolved) {
      const { data, error } = parsePlainly(kind.params, { ...resolved, ...literal });
      if (!error) return data;
      throw new StepFailure("INVALID_PARAMS", explainIssues(error), { hint: "Check what the step's templates gave." });
    },
  };
}
