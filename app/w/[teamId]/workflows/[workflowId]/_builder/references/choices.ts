import type { Choice } from "@/app/_ui/chooser";
import { count } from "@/app/_ui/format";
import { shorten, type Value } from "@/lib/engine/values";
import { stepTitle } from "../../../../_graph/steps";
import type { Readable } from "./scope";

const PATHS_PER_OUTPUT = 500;

function inBrief(value: Value) {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object" && value) return count(Object.keys(value).length, "field");
  return shorten(JSON.stringify(value) ?? "");
}

const pathTo = (path: string, key: string) =>
  /^[A-Za-z_$][\w$]*$/.test(key) ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;

/** Shallowest first. A list is shown by its first item. */
function pathsIn(root: string, output: Value, group: string): Choice[] {
  const paths: [string, Value][] = [[root, output]];
  for (const [path, value] of paths) {
    if (typeof value !== "object" || !value) continue;
    const inner: [string, Value][] = Array.isArray(value)
      ? value.slice(0, 1).map((first) => [`${path}[0]`, first])
      : Object.entries(value).map(([key, field]) => [pathTo(path, key), field]);
    paths.push(...inner.slice(0, PATHS_PER_OUTPUT - paths.length));
  }
  return paths.map(([path, value]) => ({ id: path, label: path, detail: inBrief(value), group }));
}

/** Each has the text of its template as its ID. */
export function referenceChoices({ sources, item }: Readable, secrets: string[]): Choice[] {
  const globals = new Map(
    [...sources].reverse().flatMap(({ step, output }) => (step.saveAs ? [[step.saveAs, output]] : [])),
  );
  return [
    ...(item ? [...pathsIn("$item", item.value, "The current item"), ...pathsIn("$index", 0, "The current item")] : []),
    ...secrets.flatMap((secret) => pathsIn(secret, undefined, "Secrets")),
    ...sources.flatMap(({ step, output, origin }) =>
      pathsIn(String(step.step_number), output, `${stepTitle(step)} (${origin})`),
    ),
    ...[...globals].flatMap(([name, output]) => pathsIn(`@.${name}`, output, "Saved values")),
  ];
}
