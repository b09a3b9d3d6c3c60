import { isFinal, type Form, type Page } from "./form";

/** The pages that can follow, whatever the answers. A final page leads on only by being skipped. */
function successors(form: Form, page: Page): Page[] {
  if (isFinal(page) && !page.when) return [];
  const mayFallBack = page.routes.every(({ when }) => when);
  const targets = [...page.routes.map(({ to }) => to), ...page.tasks.map(({ start }) => start)];
  return [...targets, mayFallBack ? form.fallback : undefined].filter((target) => target !== undefined);
}

/** `from`, and every page that some chain of routes leads to. */
export function reachableFrom(form: Form, from: Page): Set<Page> {
  const found = new Set([from]);
  for (const page of found) for (const next of successors(form, page)) found.add(next);
  return found;
}

/** The names, with those that named conditions among them read in turn. */
export function throughConditions(form: Form, names: Iterable<string>): Set<string> {
  const found = new Set(names);
  for (const name of found) for (const inner of form.conditions.get(name)?.reads ?? []) found.add(inner);
  return found;
}
