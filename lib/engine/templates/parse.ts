import jsep from "jsep";
import { messageOf } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import type { Budget } from "../compile/budget";
import { Mistake } from "../problem";
import { shorten } from "../values";

export type Node = jsep.CoreExpression | { type: "Step"; stepNumber: number };

export interface Parsed {
  source: string;
  node: Node;
}

const STEP_BEFORE_PATH = /\d+(?=\??\.[A-Za-z_$\u0080-\uffff]|\[)/y;

jsep.addIdentifierChar("@");
jsep.hooks.add("gobble-token", function stepNumber(env) {
  STEP_BEFORE_PATH.lastIndex = this.index;
  const digits = STEP_BEFORE_PATH.exec(this.expr)?.[0];
  if (digits === undefined) return;
  this.index += digits.length;
  env.node = this.gobbleTokenProperty({ type: "Step", stepNumber: Number(digits) });
});

const SYNTAX = 'Write a template as {{ 2.body.id }}. For the braces themselves, write {{ "{{" }}.';

export const syntaxMistake = (message: string, fix = SYNTAX) => new Mistake("TEMPLATE_SYNTAX", message, fix);

export const holdsTemplate = (value: unknown): value is string => typeof value === "string" && value.includes("{{");

/** Where the template that is open at `from` ends. Braces inside quotes do not end it. */
function closingBraces(text: string, from: number): number {
  let quote: string | undefined;
  for (let at = from; at < text.length; at++) {
    const char = text[at];
    if (quote === undefined) {
      if (char === "}" && text[at + 1] === "}") return at;
      if (char === '"' || char === "'") quote = char;
    } else if (char === "\\") at++;
    else if (char === quote) quote = undefined;
  }
  throw syntaxMistake(`"${shorten(text.slice(from - 2))}" has no closing ${quote ? "quote" : "}}"}.`);
}

function parseExpression(source: string, budget: Budget): Parsed {
  budget.spendOnTemplate(source);
  if (source.length > LIMITS.expressionChars) {
    const message = `{{ ${shorten(source)} }} is longer than the limit of ${LIMITS.expressionChars} characters.`;
    throw syntaxMistake(message, "Split it over several steps, or use a Code step.");
  }
  if (/^\d+$/.test(source)) return { source, node: { type: "Step", stepNumber: Number(source) } };
  try {
    return { source, node: jsep(source) as Node };
  } catch (error) {
    throw syntaxMistake(`{{ ${shorten(source)} }} cannot be read: ${shorten(messageOf(error), 120)}.`);
  }
}

/** Plain text and expressions, in order. Throws a Mistake. */
export function parseTemplate(text: string, budget: Budget): (string | Parsed)[] {
  const parts: (string | Parsed)[] = [];
  let at = 0;
  for (let open = text.indexOf("{{"); open !== -1; open = text.indexOf("{{", at)) {
    if (open > at) parts.push(text.slice(at, open));
    budget.spendOnTemplate("{{  }}");
    const close = closingBraces(text, open + 2);
    parts.push(parseExpression(text.slice(open + 2, close).trim(), budget));
    at = close + 2;
  }
  if (at < text.length) parts.push(text.slice(at));
  return parts;
}
