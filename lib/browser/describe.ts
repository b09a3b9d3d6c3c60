import { shorten } from "@/lib/engine/values";
import { type BrowserStep, type Expectation, isOneOf, STATES, type Target } from "./steps";

export const quoted = (text: string | number) => `“${shorten(String(text), 200)}”`;

/** As in: the button “Save”. */
export function describeTarget({ role, name, label, text = "", nth, frame }: Target): string {
  const what = role
    ? `the ${role}${name === undefined ? "" : ` ${quoted(name)}`}`
    : label === undefined
      ? `the text ${quoted(text)}`
      : `the field ${quoted(label)}`;
  return `${what}${nth ? ` (number ${nth})` : ""}${frame ? ` in the frame ${quoted(frame)}` : ""}`;
}

/** As in: the page's title to be “Orders”. */
export function describeExpectation({ target, that, is = "", partial }: Expectation): string {
  const subject = target ? describeTarget(target) : "the page";
  if (isOneOf(STATES, that)) return `${subject} to be ${that}`;
  if (that === "count") return `${subject} to appear ${is} time${String(is) === "1" ? "" : "s"}`;
  return `the ${that === "url" ? "address" : that} of ${subject} to ${partial ? "contain" : "be"} ${quoted(is)}`;
}

export function describeStep(step: BrowserStep): string {
  switch (step.action) {
    case "open":
      return `Open ${shorten(step.url, 200)}`;
    case "click":
      return `Click ${describeTarget(step.target)}`;
    case "fill":
      return `Fill ${describeTarget(step.target)} with ${quoted(step.value)}`;
    case "select":
      return `Select ${quoted(step.option)} in ${describeTarget(step.target)}`;
    case "press":
      return `Press ${step.key}${step.target ? ` in ${describeTarget(step.target)}` : ""}`;
    case "wait":
      return step.target ? `Wait for ${describeTarget(step.target)}` : `Wait ${step.seconds} s`;
    case "expect":
      return `Expect ${describeExpectation(step)}`;
    case "plain":
      return shorten(step.text, 300);
  }
}
