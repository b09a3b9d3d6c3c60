// What a page's controller makes of it: its kind, its repeat and what it sends.
import { shorten } from "@/lib/engine/values";
import { LIMITS } from "@/lib/limits";
import type { ActionDefinition } from "../model/action";
import type { PageDefinition, PageKind, RepeatDefinition } from "../model/definition";
import { reference } from "../model/expressions";
import { CONTENT } from "./components";
import type { Names } from "./names";
import { isOriginal, numberIn, textIn, verbatim, type SourcePage } from "./source";

const KINDS = new Map<string, PageKind>(
  Object.entries({
    "": "question",
    default: "question",
    start: "question",
    multistart: "question",
    home: "question",
    continue: "question",
    fileupload: "question",
    upload: "question",
    repeat: "question",
    repeatingfield: "question",
    summary: "summary",
    summarywithconfirmationemail: "summary",
    // It hands the respondent to another service.
    confirm: "summary",
    terminal: "exit",
    status: "confirmation",
  } as const),
);

/** "SummaryPageController" and "./pages/summary.js" are both "summary". */
export const controllerOf = ({ controller = "" }: SourcePage) =>
  controller.toLowerCase().replace(/^\.\/pages\/|\.js$|page|controller|-/g, "");

export const kindOf = (page: SourcePage) => KINDS.get(controllerOf(page));

const tableOf = ({ components }: SourcePage) => components.find(({ type }) => type === "MultiInputField");

export const repeats = (page: SourcePage) =>
  Boolean(page.repeatField ?? tableOf(page) ?? controllerOf(page).startsWith("repeat"));

export const inputsOf = ({ components }: SourcePage) =>
  components.flatMap((one) =>
    one.type === "MultiInputField" ? one.children : CONTENT.includes(one.type) ? [] : [one],
  );

export function whyUnsupported(page: SourcePage, names: Names): string | undefined {
  if (!kindOf(page)) return `The controller ${shorten(page.controller ?? "")} is not known.`;
  if (page.events?.onLoad) return "The request that it makes as it loads is not simulated.";
  if (page.repeatField && !names.field(page.repeatField))
    return `It repeats by "${shorten(page.repeatField)}", which does not exist.`;
  const table = tableOf(page);
  if (table && inputsOf(page).length > table.children.length)
    return "It has other questions beside its repeating ones.";
}

const rows = (given: unknown) =>
  numberIn(given) === undefined ? undefined : Math.min(Number(given), LIMITS.repeatRows);

/** Pages with a `repeatField` repeat together with the others of their section. Any other repeats alone. */
export function repeatOf(
  page: SourcePage,
  names: Names,
  bySection: Map<string | undefined, RepeatDefinition>,
): RepeatDefinition {
  const { repeatField, section, repeat, path } = page;
  if (repeatField === undefined) {
    const table = tableOf(page);
    const max = repeat?.schema.max ?? table?.options.maxMultiInputFieldRows ?? page.options.maxMultiInputFieldRows;
    const id = names.claim(textIn(repeat?.options.name) ?? table?.name ?? path, path);
    return { id, title: textIn(repeat?.options.title) ?? table?.title, min: rows(repeat?.schema.min), max: rows(max) };
  }
  const counted = names.field(repeatField)?.field.id;
  const known = bySection.get(section) ?? {
    id: names.claim(section ?? path, path),
    count: counted && `{{ max(1, ceil(number(${reference(counted)} ?? 1))) }}`,
  };
  bySection.set(section, known);
  return known;
}

/** What their engines send has a layout of its own. Ours carries the same answers, by field ID. */
const ANSWERS = "{{ $.trigger }}";

export const request = (id: string, url: unknown): ActionDefinition => ({
  id,
  type: "http",
  params: { url: verbatim(textIn(url) ?? ""), method: "POST", body: ANSWERS },
  mock: { status: 200 },
});

/** What the form does once it is submitted. */
export function submission(names: Names): Pick<PageDefinition, "fields" | "actions" | "when" | "unsupported"> {
  const { outputs, outputEmail, declaration, fees = [], skipSummary } = names.source;
  const email = (id: string, to: string, template?: string): ActionDefinition => ({
    id,
    type: "email",
    params: { to, ...(template && { template: verbatim(template) }), data: ANSWERS },
    mock: { outcome: "success" },
  });
  const actions = outputs.map(({ name = "output", type = "email", emailAddress, outputConfiguration: settings }) => {
    const id = names.claim(name);
    if (type === "webhook") return request(id, settings.url);
    const field = names.field(String(settings.emailField))?.field.id;
    const to = field ? `{{ ${reference(field)} }}` : verbatim(emailAddress ?? textIn(settings.emailAddress) ?? "");
    const isKnown = type === "email" || type === "notify";
    return {
      ...email(id, to, textIn(settings.templateId)),
      unsupported: isKnown ? undefined : `The output ${shorten(type)} is not known.`,
    };
  });
  if (outputEmail) actions.push(email(names.claim("outputEmail"), verbatim(outputEmail)));
  const mustDeclare = declaration !== undefined && isOriginal(names.source) && !skipSummary;
  const skipped =
    skipSummary && actions.length > 0
      ? "It is submitted without being shown, but is shown here to run its outputs."
      : undefined;
  return {
    fields: mustDeclare ? [{ id: names.claim("declaration"), type: "declaration", label: "Declaration" }] : [],
    actions,
    when: skipSummary && !skipped && fees.length === 0 ? { any: [] } : undefined,
    unsupported: fees.length > 0 ? "Payments are not simulated." : skipped,
  };
}
