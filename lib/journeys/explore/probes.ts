// What a form's conditions ask of each answer, read from the comparisons that they are made of.
import { Budget } from "@/lib/engine/compile/budget";
import { StepFailure } from "@/lib/engine/failure";
import { Mistake } from "@/lib/engine/problem";
import { holdsTemplate, parseTemplate, type Node } from "@/lib/engine/templates/parse";
import type { Reference } from "@/lib/engine/templates/scope";
import { compileValue, compileWhen, type Site } from "@/lib/engine/templates/template";
import type { Value } from "@/lib/engine/values";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json";
import { Readings } from "../answers/readings";
import { ANY_NAME, nameRead, spelledOut } from "../model/expressions";
import type { Form, Holds } from "../model/form";
import type { When } from "../model/names";
import { Context } from "../run/context";

/** One comparison of an answer, or of its length, with a constant. */
export interface Probe {
  path: (string | number)[];
  ofLength: boolean;
  op: string;
  constant: Value;
  holds: Holds;
}

export const ROW_INDEX = "$index";

export interface Probes {
  byName: Map<string, Probe[]>;
  /** Names that are read in some other way, so that no list of values is sure to try every outcome. */
  opaque: Set<string>;
}

/** Evaluates apart from any journey. Undefined where that fails. */
export function evaluateAlone<Result>(form: Form, today: string, evaluate: (context: Context) => Result) {
  try {
    return evaluate(
      new Context({
        form,
        today,
        readings: new Readings(),
        move: { began: performance.now(), built: 0 },
        meetUnsupported() {},
      }),
    );
  } catch (error) {
    if (!(error instanceof StepFailure || error instanceof Mistake)) throw error;
  }
}

function* comparisons(condition: Value): Generator<JsonObject> {
  if (Array.isArray(condition)) for (const inner of condition) yield* comparisons(inner);
  else if (isJsonObject(condition) && "op" in condition) yield condition;
  else if (isJsonObject(condition)) yield* comparisons(Object.values(condition));
}

function conditionsOf({ definition: { pages, conditions = [] } }: Form): When[] {
  const owners = pages.flatMap(({ fields = [], tasks = [], actions = [], next = [] }) => [
    ...fields.flatMap((field) => [
      field,
      ...(field.choices ?? []),
      ...(field.checks ?? []).map(({ must }) => ({ when: must })),
    ]),
    ...tasks,
    ...actions,
    ...next,
  ]);
  return [...pages, ...conditions, ...owners].map(({ when }) => when).filter((when) => when !== undefined);
}

/** Whether the operand is a path or its length(), either perhaps with a fallback. */
function shapeOf(operand: Json): "value" | "length" | undefined {
  const [only, ...others] = holdsTemplate(operand) ? parseTemplate(operand, new Budget()) : [];
  if (typeof only !== "object" || others.length > 0) return undefined;
  const bare = (node: Node) =>
    node.type === "BinaryExpression" && node.operator === "??" ? (node.left as Node) : node;
  const isPath = (node: Node): boolean =>
    node.type === "Identifier" || (node.type === "MemberExpression" && isPath(node.object as Node));
  const node = bare(only.node);
  if (isPath(node)) return "value";
  const isLength = node.type === "CallExpression" && node.callee.name === "length";
  return isLength && isPath(bare(node.arguments[0] as Node)) ? "length" : undefined;
}

// The form compiled, so these cannot fail.
const newSite = (): Site => ({
  budget: new Budget(),
  references: [],
  mayBeMissing: true,
  report: { error() {}, warning() {} },
});

export function probesOf(form: Form, today: string): Probes {
  const probes: Probes = { byName: new Map(), opaque: new Set() };
  const sideOf = (operand: Json = null) => {
    const site = newSite();
    return { operand, evaluate: compileValue(operand, site), reads: site.references };
  };
  const markOpaque = (reads: Reference[]) =>
    reads.forEach((read) => probes.opaque.add(read.root === "index" ? ROW_INDEX : nameRead(read)));
  const distinct = new Map(
    [...comparisons(conditionsOf(form).map(spelledOut))].map((one) => [JSON.stringify(one), one]),
  );

  for (const comparison of distinct.values()) {
    const [left, right] = [sideOf(comparison.left), sideOf(comparison.right)];
    const [variable, fixed] = left.reads.length > 0 ? [left, right] : [right, left];
    const shape = variable.reads.length === 1 && fixed.reads.length === 0 ? shapeOf(variable.operand) : undefined;
    if (!shape || variable.reads[0]?.root !== "global") markOpaque([...left.reads, ...right.reads]);
    const constant = fixed.reads.length === 0 ? evaluateAlone(form, today, fixed.evaluate) : undefined;
    const holds = compileWhen(comparison, newSite());
    for (const read of [...left.reads, ...right.reads]) {
      const name = nameRead(read);
      if (name === ANY_NAME) continue;
      const path = read.root === "global" ? read.path : read.path.slice(1);
      const known = probes.byName.get(name) ?? [];
      known.push({ path, ofLength: shape === "length", op: String(comparison.op), constant, holds });
      probes.byName.set(name, known);
    }
  }
  for (const { count } of form.definition.repeats ?? []) markOpaque(sideOf(count).reads);
  for (const { source } of form.fields.values()) markOpaque(sideOf(source.choicesFrom).reads);
  return probes;
}
