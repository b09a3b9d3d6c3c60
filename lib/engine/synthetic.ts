import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { Plan, PlannedStep, Read } from "./plan";
import type { Value } from "./values";

type Path = Read["path"];

/** What is known of a value from how it is read. */
interface Shape {
  like?: Value;
  fields: Map<string, Shape>;
  item?: Shape;
  length: number;
}

const LONGEST_LIST = 100;
const MOST_VALUES = 10_000;

const blank = (): Shape => ({ fields: new Map(), length: 1 });

/** Where in the output of `source` a reference of `reader` points. Undefined where it points elsewhere. */
function pathInto(plan: Plan, source: PlannedStep, reader: PlannedStep, read: Read): Path | undefined {
  if (read.root === "item" && read.ownList) {
    const list = read.ownList.source && pathInto(plan, source, reader, read.ownList.source);
    return list && [...list, 0, ...read.path];
  }
  if (read.root === "item" && reader.owner === source) return source.kind.loopBranch ? [0, ...read.path] : read.path;
  const matches =
    (read.root === "step" && read.stepNumber === source.step.step_number) ||
    (read.root === "global" && read.name === source.step.saveAs) ||
    (read.root === "trigger" && source === plan.trigger);
  return matches ? read.path : undefined;
}

function learn(root: Shape, path: Path, like: Value): void {
  let shape = root;
  for (const key of path.slice(0, LIMITS.jsonDepth - 1)) {
    if (key === "length") return;
    if (typeof key === "number") {
      shape.length = Math.min(Math.max(shape.length, key + 1), LONGEST_LIST);
      shape = shape.item ??= blank();
    } else {
      const field = shape.fields.get(key) ?? blank();
      shape.fields.set(key, field);
      shape = field;
    }
  }
  shape.like ??= like;
}

/** What `reader` reads of the output of `source`, each with its path from the top of that output. */
export const readsInto = (plan: Plan, source: PlannedStep, reader: PlannedStep) =>
  reader.references.flatMap((read): Read[] => {
    const path = pathInto(plan, source, reader, read);
    return path ? [{ ...read, path }] : [];
  });

/** Invented output for step `stepNumber`, with a value of a fitting type at each path that step `forStep` reads. */
export function syntheticOutput(plan: Plan, stepNumber: number, forStep: number): Json {
  const [source, reader] = [plan.steps.get(stepNumber), plan.steps.get(forStep)];
  return source && reader ? inventFor(readsInto(plan, source, reader)) : {};
}

export type Wanted = Pick<Read, "path" | "like">;

/** Where two want the same path, the first decides its value. */
export function inventFor(wanted: Wanted[]): Json {
  const root = blank();
  for (const { path, like } of wanted) learn(root, path, like);

  let invented = 0;
  function invent({ like, fields, item, length }: Shape, name: string): Json {
    invented++;
    if (fields.size > 0) return Object.fromEntries([...fields].map(([key, field]) => [key, invent(field, key)]));
    if (item) return Array.from({ length: invented > MOST_VALUES ? 1 : length }, () => invent(item, name));
    if (Array.isArray(like) && like.length === 0) return [`sample ${name}`];
    return like ?? (/email/i.test(name) ? "sample@example.com" : `sample ${name}`);
  }
  return invent(root, "value");
}
