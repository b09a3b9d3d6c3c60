import { didYouMean } from "../problem";
import { shorten } from "../values";
import { syntaxMistake, type Node } from "./parse";
import type { PathStart, Segment } from "./path";
import type { Root } from "./scope";

const NAMES = ["$item", "$index", "$.trigger", "$secret", "$key"];

/** `step(3)` names a whole output inside a computation, where a bare 3 would be a number. */
function stepCalled(node: Node): number | undefined {
  if (node.type !== "CallExpression" || node.callee.name !== "step") return undefined;
  const [only, ...others] = node.arguments;
  if (only?.type === "Literal" && typeof only.value === "number" && others.length === 0) return only.value;
  throw syntaxMistake("step() takes one step number.", "Write it as in length(step(3)).");
}

/** The root that a path starts from, and the rest of the path. Undefined where it starts from a computed value. */
export function findRoot(node: Node, segments: Segment[]): [Root, Segment[]] | undefined {
  const stepNumber = node.type === "Step" ? node.stepNumber : stepCalled(node);
  if (stepNumber !== undefined) return [{ root: "step", stepNumber }, segments];
  if (node.type !== "Identifier") return undefined;

  const [name, ...rest] = segments;
  if (node.name === "$item") return [{ root: "item" }, segments];
  if (node.name === "$index") return [{ root: "index" }, segments];
  if (node.name === "$" && name === "trigger") return [{ root: "trigger" }, rest];
  if (node.name === "@" || node.name === "$secret" || node.name === "$key") {
    if (typeof name !== "string") throw syntaxMistake(`${node.name} needs a name.`, `Write ${node.name}.NAME.`);
    return [{ root: node.name === "@" ? "global" : node.name === "$key" ? "key" : "secret", name }, rest];
  }
  throw syntaxMistake(
    `"${shorten(node.name)}" is not something that a template can read.`,
    (node.name.startsWith("$") ? didYouMean(node.name === "$" ? "$.trigger" : node.name, NAMES) : "") +
      `Start with a step number, ${NAMES.join(", ")} or @. Put text in quotes, and odd keys in brackets: 1.headers["x-id"].`,
  );
}

export function startOf(root: Root): PathStart {
  switch (root.root) {
    case "step": {
      const { stepNumber } = root;
      const whyAbsent = `Step ${stepNumber} did not run.`;
      return { label: String(stepNumber), read: (scope) => scope.output(stepNumber), whyAbsent };
    }
    case "trigger":
      return { label: "$.trigger", read: (scope) => scope.trigger(), whyAbsent: "The trigger did not run." };
    case "item":
      return { label: "$item", read: (scope) => scope.item(), whyAbsent: "There is no current item." };
    case "index":
      return { label: "$index", read: (scope) => scope.index(), whyAbsent: "There is no current item." };
    case "global": {
      const { name } = root;
      return {
        label: `@.${shorten(name)}`,
        read: (scope) => scope.global(name),
        whyAbsent: "No step has saved it yet.",
      };
    }
    default: {
      const ref = { root: root.root, name: root.name };
      return { label: `$${ref.root}.${shorten(ref.name)}`, read: (scope) => scope.secret(ref), whyAbsent: "" };
    }
  }
}
