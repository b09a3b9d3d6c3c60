import type jsep from "jsep";
import { isPastExact, type Json } from "@/lib/json";
import { StepFailure } from "../failure";
import { didYouMean, Mistake } from "../problem";
import { describe, shorten, type Value } from "../values";
import { WRONG } from "./arguments";
import { FUNCTIONS } from "./functions";
import { BINARY, CONVERT, finite, negate } from "./operators";
import { syntaxMistake, type Node, type Parsed } from "./parse";
import { compilePath, pathText, type Segment } from "./path";
import { findRoot, startOf } from "./roots";
import { placeholderFor, templateError, type Evaluate, type Reference } from "./scope";

/** How the value of an expression is used. */
export interface Use {
  /** Finding nothing is expected here, and is no cause for a warning. */
  mayBeMissing?: boolean;
  like?: Value;
}

const WHOLE_STEP = "Inside a computation a bare number is a number. For a step's whole output, write step(3).";
const PAST_EXACT = "Put an ID in quotes, since one that long is read as text. Write an amount as in 1.5e18.";

/** Turns one `{{ … }}` into a closure, and adds what it reads to `references`. Throws a Mistake. */
export function compileExpression({ source, node: top }: Parsed, references: Reference[], topUse: Use): Evaluate {
  const shown = `{{ ${shorten(source)} }}`;
  const unsupported = (what: string, fix?: string) => syntaxMistake(`${shown} ${what}.`, fix);

  function compile(expression: jsep.Expression | Node | null, use: Use = {}): Evaluate {
    const node = expression as Node | null;
    switch (node?.type) {
      case "Literal": {
        const value = literalOf(node);
        return () => value;
      }
      case "Step":
      case "Identifier":
      case "MemberExpression":
        return path(node, use);
      case "CallExpression":
        return node.callee.name === "step" ? path(node, use) : call(node);
      case "ArrayExpression": {
        const items = node.elements.map((element) => compile(element));
        return (scope) => items.map((item) => item(scope) ?? null);
      }
      case "UnaryExpression": {
        const operand = compile(node.argument, { like: node.operator === "!" ? true : 1 });
        if (node.operator === "!") return (scope) => !operand(scope);
        if (node.operator === "-") return (scope) => negate(operand(scope));
        throw unsupported(`uses "${node.operator}" before a value, which templates do not have`, CONVERT);
      }
      case "BinaryExpression":
        return binary(node, use);
      case "ConditionalExpression": {
        const test = compile(node.test, { like: true });
        const [then, otherwise] = [compile(node.consequent, use), compile(node.alternate, use)];
        return (scope) => (test(scope) ? then(scope) : otherwise(scope));
      }
      default:
        throw unsupported("is not one expression");
    }
  }

  function literalOf({ value, raw }: jsep.Literal): Json {
    if (value === Infinity) throw unsupported("holds a number that is too large");
    if (isPastExact(raw)) throw unsupported("holds a whole number that would be rounded", PAST_EXACT);
    return value as Json;
  }

  function path(node: Node, { mayBeMissing = false, like }: Use): Evaluate {
    const all: Segment[] = [];
    let base = node;
    for (; base.type === "MemberExpression"; base = base.object as Node) all.unshift(segment(base));
    const found = findRoot(base, all);
    if (!found) return compilePath({ label: "(…)", read: compile(base), whyAbsent: "" }, all, mayBeMissing);

    const [root, segments] = found;
    if ((root.root === "secret" || root.root === "key") && (node !== top || segments.length > 0)) {
      const fix = "Write the secret alone in its braces, as in Bearer {{ $secret.TOKEN }}.";
      throw new Mistake("MISPLACED_SECRET", `${shown} computes with a secret.`, fix);
    }
    const start = startOf(root);
    const computed = segments.findIndex((part) => typeof part === "function");
    const known = (computed === -1 ? segments : segments.slice(0, computed)) as Reference["path"];
    const text = pathText(start.label, segments);
    references.push({ text, path: known, mayBeMissing, like: computed === -1 ? like : {}, ...root });
    return compilePath(start, segments, mayBeMissing);
  }

  function segment({ computed, property }: jsep.MemberExpression): Segment {
    if (!computed) return (property as jsep.Identifier).name;
    const key = property.type === "Literal" ? literalOf(property as jsep.Literal) : undefined;
    return typeof key === "string" || typeof key === "number" ? key : compile(property);
  }

  function binary(node: jsep.BinaryExpression, use: Use): Evaluate {
    const { operator } = node;
    if (operator === "??" || operator === "||" || operator === "&&") {
      if (operator === "??" && typeof node.left.value === "number") throw unsupported("never falls back", WHOLE_STEP);
      const left = compile(node.left, operator === "??" ? { ...use, mayBeMissing: true } : use);
      const right = compile(node.right, use);
      if (operator === "??") return (scope) => left(scope) ?? right(scope);
      return operator === "||" ? (scope) => left(scope) || right(scope) : (scope) => left(scope) && right(scope);
    }
    const apply = BINARY.get(operator);
    if (!apply) throw unsupported(`uses "${operator}", which templates do not have`, "Call a function: upper(1.name).");
    const literal = [node.left, node.right].find(({ type }) => type === "Literal")?.value as Value;
    const operands = { like: literal ?? 1 };
    const [left, right] = [compile(node.left, operands), compile(node.right, operands)];
    return (scope) => {
      const result = apply(left(scope), right(scope));
      if (typeof result === "string") scope.built(result.length);
      return result;
    };
  }

  function call({ callee, arguments: given }: jsep.CallExpression): Evaluate {
    const { name } = (callee.type === "MemberExpression" ? callee.property : callee) as { name?: string };
    const known = callee.type === "Identifier" && name !== undefined ? FUNCTIONS.get(name) : undefined;
    if (!known) {
      const names = [...FUNCTIONS.keys()];
      const fix = `${didYouMean(name ?? "", names)}Call it as name(value). The functions are ${names.join(", ")}.`;
      throw new Mistake("UNKNOWN_FUNCTION", `${shown} calls "${shorten(name ?? "")}", which is not a function.`, fix);
    }
    const signature = `${name}() takes ${known.takes.map(({ expected }) => expected).join(", then ") || "nothing"}.`;
    const required = known.takes.filter(({ optional }) => !optional).length;
    if (given.length < required) throw unsupported(`gives ${name}() too few values`, signature);

    const readers = given.map((node, place): Evaluate<unknown> => {
      const argument = known.takes[place];
      if (!argument) throw unsupported(`gives ${name}() too many values`, signature);
      if (node.type === "Literal" && argument.read(node.value as Json) === WRONG) {
        const fix = typeof node.value === "number" ? `${signature} ${WHOLE_STEP}` : signature;
        throw unsupported(`gives ${name}() ${describe(node.value as Json)}`, fix);
      }
      const evaluate = compile(node, argument);
      return (scope) => {
        const value = evaluate(scope);
        const read = argument.read(value);
        if (read === WRONG)
          throw templateError(`${name}() needs ${argument.expected}, not ${describe(value)}.`, CONVERT);
        return read;
      };
    });
    return (scope) => {
      const result = known.call(
        readers.map((read) => read(scope)),
        scope,
      );
      if (typeof result === "string" || Array.isArray(result)) scope.built(result.length);
      return typeof result === "number" ? finite(result) : result;
    };
  }

  const evaluate = compile(top, topUse);
  if (isPlainPath(top)) return evaluate;

  // What is computed from a placeholder is as unknown as the placeholder, whether or not the computation went through.
  const unknown = placeholderFor(shorten(source));
  return (scope) => {
    const before = scope.placeholdersRead;
    try {
      const value = evaluate(scope);
      return scope.placeholdersRead === before ? value : unknown;
    } catch (error) {
      if (!(error instanceof StepFailure) || error.code !== "TEMPLATE_ERROR") throw error;
      if (scope.placeholdersRead !== before) return unknown;
      throw templateError(`${shown}: ${error.message}`, error.details.hint);
    }
  };
}

function isPlainPath(node: Node): boolean {
  if (node.type !== "MemberExpression") return node.type === "Step" || node.type === "Identifier";
  return (!node.computed || node.property.type === "Literal") && isPlainPath(node.object as Node);
}
