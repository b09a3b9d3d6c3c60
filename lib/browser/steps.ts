// What a browser case is made of. It is pure, so that the pages' editor can use it.
import { z } from "zod";
import { LIMITS } from "@/lib/limits";

const text = z.string().max(LIMITS.browserTextChars);
const words = text.trim().min(1, "Must not be empty");

// prettier-ignore
export const ROLES = [
  "alert", "alertdialog", "article", "banner", "button", "cell", "checkbox", "columnheader", "combobox",
  "complementary", "contentinfo", "dialog", "figure", "form", "grid", "gridcell", "group", "heading", "img", "link",
  "list", "listbox", "listitem", "log", "main", "menu", "menubar", "menuitem", "menuitemcheckbox", "menuitemradio",
  "navigation", "option", "paragraph", "progressbar", "radio", "radiogroup", "region", "row", "rowheader", "search",
  "searchbox", "slider", "spinbutton", "status", "switch", "tab", "table", "tablist", "tabpanel", "textbox", "timer",
  "toolbar", "tooltip", "tree", "treeitem",
] as const;

const partial = z.boolean().optional().describe("Match a part of the text, in any case. Default: all of it, exactly.");

export const targetSchema = z
  .strictObject({
    role: z.enum(ROLES).optional(),
    name: words.optional().describe("With role: its accessible name, such as a button's text."),
    label: words.optional().describe("A field's label."),
    text: words.optional().describe("The text that it shows."),
    partial,
    nth: z.int().min(1).max(10_000).optional().describe("Which of several matches, from 1."),
    frame: words.optional().describe("The title of the iframe that holds it."),
  })
  .refine(
    ({ role, label, text }) => [role, label, text].filter((way) => way !== undefined).length === 1,
    "Give exactly one of role, label and text",
  )
  .refine(({ role, name }) => name === undefined || role !== undefined, "name goes with role");
export type Target = z.infer<typeof targetSchema>;

const KEY =
  /^((Control|ControlOrMeta|Meta|Alt|Shift)\+){0,3}([!-~]|Enter|Tab|Escape|Backspace|Delete|Space|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right)|F([1-9]|1[0-2]))$/;

const key = z
  .string()
  .regex(KEY, "Expected a key such as Enter, Tab, Escape, ArrowDown or Control+a")
  // Every case on a browser shares its clipboard, whatever its workspace.
  .refine((keys) => !/(Control|Meta).*\+v$/i.test(keys), "A case cannot paste. Use fill");

export const STATES = ["visible", "hidden", "enabled", "disabled", "checked", "unchecked"] as const;
const ELEMENT_FACTS = ["text", "value", "count"] as const;
export const PAGE_FACTS = ["url", "title"] as const;

export const isOneOf = <Name extends string>(names: readonly Name[], name: string): name is Name =>
  (names as readonly string[]).includes(name);

const timeoutSeconds = z
  .number()
  .min(0.1)
  .max(LIMITS.maxStepSeconds)
  .optional()
  .describe("In place of the plan's element_timeout or page_timeout.");

const step = <const Action extends string, Shape extends z.ZodRawShape>(action: Action, shape: Shape) =>
  z.strictObject({ action: z.literal(action), ...shape, timeoutSeconds });

const open = step("open", { url: words.describe("An http or https address, or a path under the plan's base URL.") });
const click = step("click", { target: targetSchema });
const fill = step("fill", { target: targetSchema, value: text });
const select = step("select", { target: targetSchema, option: words.describe("Its label or its value.") });
const press = step("press", { key, target: targetSchema.optional().describe("Default: whatever has the focus.") });

const wait = step("wait", {
  target: targetSchema.optional().describe("Waits until it is visible."),
  seconds: z.number().positive().max(LIMITS.browserWaitSeconds).optional(),
}).refine(({ target, seconds }) => !target !== !seconds, "Give either target or seconds");

const expect = step("expect", {
  target: targetSchema.optional(),
  that: z.enum([...STATES, ...ELEMENT_FACTS, ...PAGE_FACTS]).default("visible"),
  is: z
    .union([text, z.number()])
    .optional()
    .describe(`What the ${[...ELEMENT_FACTS, ...PAGE_FACTS].join(", ")} must be.`),
  partial,
}).superRefine(({ target, that, is, partial }, context) => {
  const fault = (field: string, message: string) => context.addIssue({ code: "custom", path: [field], message });
  if (isOneOf(PAGE_FACTS, that) === (target !== undefined))
    fault("target", target ? `The ${that} is the page's, so it takes no target` : "Required");
  if (isOneOf(STATES, that) === (is !== undefined))
    fault("is", is === undefined ? `Required: what the ${that} must be` : `"${that}" takes no value. Set "that" too`);
  if (partial && (that === "count" || String(is ?? "").trim() === ""))
    fault("partial", "Needs a text to look for. To match an element by a part of its text, put it in target");
});

const plain = step("plain", { text: words.describe("One step in plain words, which the workspace's model resolves.") });

/** What a step in plain words may become: it acts on the page that is open, or checks it. */
export const pageStepSchema = z.discriminatedUnion("action", [click, fill, select, press, expect]);
export type PageStep = z.infer<typeof pageStepSchema>;

export const stepSchema = z.discriminatedUnion("action", [open, click, fill, select, press, wait, expect, plain]);
export type BrowserStep = z.infer<typeof stepSchema>;
export type ExactStep = Exclude<BrowserStep, { action: "plain" }>;
export type Expectation = z.infer<typeof expect>;

export const browserSpecSchema = z.strictObject({
  steps: z
    .array(stepSchema)
    .min(1)
    .max(LIMITS.stepsPerBrowserCase)
    .refine((steps) => !steps[0] || steps[0].action === "open", "The first step must open a page")
    .describe(
      "Texts may hold {{ @.variables.NAME }}. A url, a fill's value and a plain step may hold {{ $secret.NAME }}.",
    ),
  evidence: z
    .enum(["failure", "always"])
    .default("failure")
    .describe("failure: a screenshot and the trace where it fails. always: a screenshot of each step, and the trace."),
});
export type BrowserSpec = z.infer<typeof browserSpecSchema>;
