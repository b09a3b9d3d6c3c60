// What is wrong with a form as a whole.
import { didYouMean } from "@/lib/engine/problem";
import { formatBytes, LIMITS } from "@/lib/limits";
import type { FormDefinition, FormProblem } from "./definition";
import type { Expressions } from "./expressions";
import { hasName, type Form } from "./form";
import { reachableFrom } from "./graph";

export const overLimit = (message: string): FormProblem => ({
  severity: "error",
  code: "LIMIT_EXCEEDED",
  pageId: null,
  message,
  fix: "Split it into several forms.",
});

export function checkSize(definition: FormDefinition): FormProblem[] {
  const { pages, conditions = [] } = definition;
  const total = (list: "fields" | "actions" | "tasks" | "next") =>
    pages.reduce((sum, page) => sum + (page[list]?.length ?? 0), 0);
  const counts = [
    ["pages", pages.length, LIMITS.formPages],
    ["fields", total("fields"), LIMITS.formFields],
    ["routes", total("next"), LIMITS.formRoutes],
    ["actions", total("actions"), LIMITS.formActions],
    ["tasks", total("tasks"), LIMITS.formTasks],
    ["named conditions", conditions.length, LIMITS.formConditions],
  ] as const;
  const problems = counts
    .filter(([, count, limit]) => count > limit)
    .map(([noun, count, limit]) => overLimit(`The form has ${count} ${noun}, past the limit of ${limit}.`));
  if (new TextEncoder().encode(JSON.stringify(definition)).length > LIMITS.definitionBytes)
    problems.push(overLimit(`The form is larger than the limit of ${formatBytes(LIMITS.definitionBytes)}.`));
  return problems;
}

/** Each guess compares with every name, so only the first few unknown names get one. */
const GUESSES = 20;

export function checkNames(form: Form, expressions: Expressions) {
  const names = [form.fields, form.actions, form.repeats, form.conditions].flatMap((map) => [...map.keys()]);
  const reported = new Set<string>();
  for (const { name, owner } of expressions.uses) {
    if (hasName(form, name)) continue;
    const key = JSON.stringify([name, owner.pageId, owner.what]);
    if (reported.has(key)) continue;
    const fix = `${reported.add(key).size > GUESSES ? "" : didYouMean(name, names)}It always reads as unanswered.`;
    expressions.report(owner).warning("UNKNOWN_FIELD", `It reads "${name}", which does not exist.`, fix);
  }
}

export function checkConditionDepth(form: Form, expressions: Expressions) {
  const heights = new Map<string, number>();
  function heightOf(id: string, depth: number): number {
    const condition = form.conditions.get(id);
    if (!condition) return 0;
    const known = heights.get(id);
    if (known !== undefined || depth > LIMITS.formConditionDepth) return known ?? Infinity;
    heights.set(id, Infinity);
    const height = [...condition.reads].reduce((most, name) => Math.max(most, heightOf(name, depth + 1) + 1), 1);
    heights.set(id, height);
    return height;
  }
  const id = [...form.conditions.keys()].find((id) => heightOf(id, 0) > LIMITS.formConditionDepth);
  if (id === undefined) return;
  const message = `It refers to itself, or through more than ${LIMITS.formConditionDepth} other conditions.`;
  expressions.report({ pageId: null, what: `Condition "${id}"` }).error("CYCLE", message, "Break the chain.");
}

export function checkReach(form: Form, expressions: Expressions) {
  const reachable = reachableFrom(form, form.start);
  for (const page of form.pages.values()) {
    if (reachable.has(page)) continue;
    const report = expressions.report({ pageId: page.id, what: `Page "${page.id}"` });
    report.warning("UNREACHABLE_PAGE", "No route from the start leads to it.", "Add a route to it, or remove it.");
  }
}
