// A browser step while it is being written, and what each choice in it starts as.
import { type BrowserStep, type Expectation, isOneOf, PAGE_FACTS, STATES, type Target } from "@/lib/browser/steps";

export type Action = BrowserStep["action"];

export interface StepDraft extends Partial<Omit<Expectation, "action">> {
  action: Action;
  url?: string;
  value?: string;
  option?: string;
  key?: string;
  seconds?: number;
  text?: string;
}

export const ACTIONS: Record<Action, string> = {
  open: "Open",
  click: "Click",
  fill: "Fill",
  select: "Select",
  press: "Press a key",
  wait: "Wait",
  expect: "Expect",
  plain: "In plain words",
};

export const CHECKS: Record<Expectation["that"], string> = {
  visible: "It is visible",
  hidden: "It is hidden",
  enabled: "It is enabled",
  disabled: "It is disabled",
  checked: "It is checked",
  unchecked: "It is unchecked",
  text: "Its text is",
  value: "Its value is",
  count: "Its count is",
  url: "The page's address is",
  title: "The page's title is",
};

export function blankStep(action: Action, target?: Target): StepDraft {
  const field = target ?? { label: "" };
  const fields: Record<Action, Partial<StepDraft>> = {
    open: { url: "" },
    click: { target: target ?? { role: "button" } },
    fill: { target: field, value: "" },
    select: { target: field, option: "" },
    press: { target, key: "Enter" },
    wait: target ? { target } : { seconds: 1 },
    expect: { target: target ?? { text: "" }, that: "visible" },
    plain: { text: "" },
  };
  return { action, ...fields[action] };
}

/** The changes that turn a step into another action. Its element stays, unless none was named yet. */
export function asAction(step: StepDraft, action: Action): StepDraft {
  const { target, timeoutSeconds } = step;
  const cleared = Object.fromEntries(Object.keys(step).map((field) => [field, undefined]));
  const isNamed = Boolean(target?.name ?? target?.label ?? target?.text);
  return { ...cleared, ...blankStep(action, isNamed ? target : undefined), timeoutSeconds };
}

export const asCheck = ({ target, is }: StepDraft, that: Expectation["that"]): Partial<StepDraft> => ({
  that,
  target: isOneOf(PAGE_FACTS, that) ? undefined : (target ?? { text: "" }),
  is: isOneOf(STATES, that) ? undefined : (is ?? ""),
  partial: undefined,
});
