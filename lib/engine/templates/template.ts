import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import type { Budget } from "../compile/budget";
import { compileCondition } from "../conditions";
import { reportMistake, type Report } from "../problem";
import type { Value } from "../values";
import { compileExpression, type Use } from "./expression";
import { CONVERT } from "./operators";
import { holdsTemplate, parseTemplate } from "./parse";
import { templateError, type Evaluate, type Reference, type Scope } from "./scope";
import { joinText, toText } from "./text";
import { compileUrl, type Hole } from "./url";

export interface Site extends Use {
  report: Report;
  budget: Budget;
  /** Collects what the templates read. */
  references: Reference[];
  isUrl?: boolean;
  escape?(value: string, before: string): string;
  /** For a template's text, a value of the type that its place needs. */
  likes?: ReadonlyMap<string, Value>;
}

export function hasTemplates(value: Value): boolean {
  if (typeof value !== "object" || value === null) return holdsTemplate(value);
  return Object.values(value).some(hasTemplates);
}

function compileText(
  text: string,
  { budget, references, isUrl, escape, likes, mayBeMissing, like }: Site,
): Evaluate<Json> {
  const parsed = parseTemplate(text, budget);
  let written = "";
  const parts = parsed.map((part, place): string | Hole => {
    if (typeof part === "string") return (written = part);
    const use = parsed.length === 1 ? { mayBeMissing, like: likes?.get(text) ?? like } : {};
    const known = references.length;
    const evaluate = compileExpression(part, references, isUrl && place === 0 ? { like: "https://example.com" } : use);
    if (escape) {
      const before = written;
      const escaped = (scope: Scope) => escape(toText(evaluate(scope)), before);
      return { evaluate: escaped, isSecret: false };
    }
    const root = references[known]?.root;
    return { evaluate, isSecret: root === "secret" || root === "key" };
  });
  const [first] = parts;
  if (parts.length === 1 && typeof first === "object") {
    const { evaluate } = first;
    return (scope) => evaluate(scope) ?? null;
  }
  if (isUrl) return compileUrl(parts);
  return (scope) => {
    const joined = joinText(
      parts.map((part) => (typeof part === "string" ? part : part.evaluate(scope))),
      "",
    );
    scope.built(joined.length);
    return joined;
  };
}

/** Undefined where the value holds no template, so that it is used as it stands and never copied. */
function compileChanging(value: Json, site: Site): Evaluate<Json> | undefined {
  if (holdsTemplate(value)) return reportMistake(site.report, () => compileText(value, site));
  if (typeof value !== "object" || value === null) return undefined;

  const inner = { ...site, like: undefined, mayBeMissing: false };
  if (!isJsonObject(value)) {
    const items = value.map((item) => compileChanging(item, inner));
    if (!items.some(Boolean)) return undefined;
    return (scope) => items.map((item, index) => (item ? item(scope) : (value[index] ?? null)));
  }
  const fields = Object.entries(value).flatMap(([key, field]) => {
    const evaluate = compileChanging(field, inner);
    return evaluate ? [{ key, evaluate }] : [];
  });
  if (fields.length === 0) return undefined;
  return (scope) => {
    // The copy has each key as its own already, so that assigning to `__proto__` stores plain data.
    const result: JsonObject = { ...value };
    for (const { key, evaluate } of fields) result[key] = evaluate(scope);
    return result;
  };
}

/** Any JSON whose strings may hold templates. Keys are never templates. */
export const compileValue = (value: Json, site: Site): Evaluate<Json> => compileChanging(value, site) ?? (() => value);

/** A condition whose operands are templates. */
export function compileWhen(source: Value, site: Site): Evaluate<boolean> {
  const holds = reportMistake(site.report, () =>
    compileCondition<Scope>(source, {
      operand: (operand, use) => compileValue(operand, { ...site, ...use }),
      onPattern: () => site.budget.spendOnPattern(),
      isConstant: (operand) => !hasTemplates(operand),
      mismatch(scope, message) {
        if (scope.unverified) return false;
        throw templateError(message, CONVERT);
      },
    }),
  );
  return holds ?? (() => false);
}
