import { OverBudget } from "@/lib/engine/compile/budget";
import { didYouMean } from "@/lib/engine/problem";
import { explainIssues, parsePlainly } from "@/lib/explain-issues";
import { LIMITS } from "@/lib/limits";
import { checkConditionDepth, checkNames, checkReach, checkSize, overLimit } from "./check";
import { compileAction, compileField } from "./compile-parts";
import { formSchema, type FormDefinition, type FormProblem, type PageDefinition } from "./definition";
import { Expressions, type Owner } from "./expressions";
import { hasName, isFinal, type Form, type Page } from "./form";

const emptyPage = (source: PageDefinition): Page => ({
  id: source.id,
  kind: source.kind ?? (source.tasks ? "taskList" : "question"),
  source,
  fields: [],
  actions: [],
  tasks: [],
  routes: [],
  reads: new Set(),
});

function build(definition: FormDefinition, expressions: Expressions): Form {
  const pages = definition.pages.map(emptyPage);
  const byId = new Map(pages.map((page) => [page.id, page]));
  const whole = { pageId: null, what: "The form" };
  const fail = (owner: Owner, code: string, message: string, fix: string) =>
    expressions.report(owner).error(code, message, fix);
  const taken = (owner: Owner, id: string) =>
    fail(owner, "DUPLICATE_ID", `The ID "${id}" is used twice.`, "Give each its own ID.");

  function pageNamed(id: string, owner: Owner): Page {
    const page = byId.get(id);
    if (!page)
      fail(
        owner,
        "MISSING_PAGE",
        `There is no page "${id}".`,
        `${didYouMean(id, [...byId.keys()])}Add it, or name another.`,
      );
    return page ?? emptyPage({ id });
  }

  const form: Form = {
    definition,
    start: pageNamed(definition.startPage ?? pages[0]?.id ?? "", whole),
    fallback: definition.fallbackPage === undefined ? undefined : pageNamed(definition.fallbackPage, whole),
    pages: byId,
    fields: new Map(),
    aliases: new Map(),
    actions: new Map(),
    tasks: new Map(),
    repeats: new Map(),
    conditions: new Map(),
    problems: expressions.problems,
  };

  function declare<Item>(map: Map<string, Item>, id: string, item: Item, owner: Owner) {
    if (hasName(form, id)) taken(owner, id);
    map.set(id, item);
  }

  for (const source of definition.conditions ?? []) {
    const owner = { pageId: null, what: `Condition "${source.title ?? source.id}"`, reads: new Set<string>() };
    if (source.when === undefined && !source.unsupported)
      fail(owner, "INVALID_CONDITION", "It is empty.", "Give when.");
    const holds = expressions.when(source.when, owner) ?? (() => false);
    declare(form.conditions, source.id, { source, holds, reads: owner.reads }, owner);
  }

  for (const { id, min = 1, max = LIMITS.repeatRows, count } of definition.repeats ?? []) {
    const owner = { pageId: null, what: `Repeat "${id}"`, reads: new Set<string>() };
    if (min > max || max === 0) fail(owner, "INVALID_REPEAT", "It allows no number of rows.", "Raise max.");
    const rows = count === undefined ? undefined : expressions.value(count, owner);
    const repeat = { id, min, max, count: rows, fields: [] };
    declare(form.repeats, id, repeat, owner);
    for (const page of pages)
      if (page.source.repeat === id) Object.assign(page, { repeat, reads: new Set(owner.reads) });
  }

  for (const [index, page] of pages.entries()) {
    const { source } = page;
    const owner = { pageId: page.id, what: `Page "${page.id}"`, reads: page.reads };
    const invalid = (message: string, fix: string) => fail(owner, "INVALID_PAGE", message, fix);
    if (byId.get(page.id) !== page) taken(owner, page.id);
    if (source.repeat !== undefined && !page.repeat)
      invalid(`There is no repeat "${source.repeat}".`, "Add it to repeats.");
    if (page.repeat && page.kind !== "question") invalid("Only a question page can repeat.", "Remove repeat.");
    if (isFinal(page) && (source.fields?.length || source.actions?.length))
      invalid("It is never submitted, so it cannot have fields or actions.", "Move them to the page before.");
    if (page.kind === "taskList" ? !source.tasks?.length || !source.next?.length : source.tasks)
      invalid("A taskList page needs tasks and next, and no other page has tasks.", "Correct its kind, tasks or next.");

    page.when = expressions.when(source.when, owner);
    page.routes = source.next?.map(({ to, when }) => ({
      to: pageNamed(to, owner),
      when: expressions.when(when, owner),
    })) ?? [{ to: pages[index + 1] }];
    if (page.kind === "summary" && page.routes.length === 0) page.routes.push({ to: undefined });

    for (const given of source.fields ?? []) {
      // Pages may ask the same question, and then share its answer.
      const twin = form.fields.get(given.id);
      const field = compileField(given, twin?.slot ?? form.fields.size, page, expressions);
      page.fields.push(field);
      if (field.alias !== undefined) form.aliases.set(field.alias, field);
      if (twin && twin.page !== page && twin.source.type === field.source.type && twin.page.repeat === page.repeat)
        continue;
      declare(form.fields, field.id, field, owner);
      page.repeat?.fields.push(field);
    }

    page.actions = (source.actions ?? []).map((action) => compileAction(action, page, expressions));
    for (const action of page.actions) declare(form.actions, action.id, action, owner);

    for (const { id, title, startPage, when, after = [], required = true } of source.tasks ?? []) {
      if (form.tasks.has(id)) taken(owner, id);
      for (const earlier of after.filter((earlier) => !form.tasks.has(earlier)))
        invalid(`The task "${id}" waits for "${earlier}", which is not listed before it.`, "Reorder the tasks.");
      const start = pageNamed(startPage, owner);
      const task = { id, title, list: page, start, when: expressions.when(when, owner), after, required };
      page.tasks.push(task);
      form.tasks.set(id, task);
    }
  }
  return form;
}

export const isError = ({ severity }: FormProblem) => severity === "error";

/** `form` is there only where no problem is an error. */
export function compileForm(definition: FormDefinition): { form?: Form; problems: FormProblem[] } {
  const tooLarge = checkSize(definition);
  if (tooLarge.length > 0) return { problems: tooLarge };
  const expressions = new Expressions();
  try {
    const form = build(definition, expressions);
    checkConditionDepth(form, expressions);
    checkNames(form, expressions);
    if (form.problems.some(isError)) return { problems: form.problems };
    checkReach(form, expressions);
    return { form, problems: form.problems };
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    return { problems: [overLimit(error.message.replace("workflow", "form"))] };
  }
}

/** The same for JSON that may be no definition at all. */
export function checkDefinition(given: unknown): ReturnType<typeof compileForm> {
  const { data, error } = parsePlainly(formSchema, given);
  if (data) return compileForm(data);
  return {
    problems: [
      { severity: "error", code: "INVALID_INPUT", pageId: null, message: explainIssues(error), fix: "Correct that." },
    ],
  };
}
