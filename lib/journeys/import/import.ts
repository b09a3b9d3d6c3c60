import { z } from "zod";
import { shorten } from "@/lib/engine/values";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import { formSchema, type FormDefinition, type PageDefinition, type RepeatDefinition } from "../model/definition";
import { requireAtMost } from "../scenarios/check";
import { convertCondition } from "./conditions";
import { Names } from "./names";
import { controllerOf, inputsOf, kindOf, repeatOf, repeats, request, submission, whyUnsupported } from "./pages";
import { Links } from "./routes";
import { isOriginal, sourceSchema, type Source } from "./source";

const NOT_A_FORM =
  "import_form reads the JSON of the Digital Form Builder and of DEFRA Forms. For Greenroom's own, call create_form.";

function readSource(given: unknown): Source {
  const { definition: source } = parseInput(z.object({ definition: sourceSchema }), { definition: given }, NOT_A_FORM);
  const inputs = source.pages.flatMap(inputsOf);
  requireAtMost("definition", "pages", source.pages.length, LIMITS.formPages);
  requireAtMost("definition", "fields", inputs.length, LIMITS.formFields);
  requireAtMost("definition", "conditions", source.conditions.length, LIMITS.formConditions);
  requireAtMost("definition", "routes", source.pages.flatMap(({ next }) => next).length, LIMITS.formRoutes);
  requireAtMost("definition", "outputs", source.outputs.length, LIMITS.formActions);
  return source;
}

/** Every part of the form that says it is not fully modelled. */
export function unsupportedIn({ pages, conditions = [] }: FormDefinition) {
  const parts = [
    ...pages.flatMap((page) => [
      { kind: "page", pageId: page.id, part: page },
      ...(page.fields ?? []).map((part) => ({ kind: "field", pageId: page.id, part })),
      ...(page.actions ?? []).map((part) => ({ kind: "action", pageId: page.id, part })),
    ]),
    ...conditions.map((part) => ({ kind: "condition", pageId: null, part })),
  ];
  return parts.flatMap(({ part: { id, unsupported }, ...where }) =>
    unsupported ? [{ ...where, id, reason: unsupported }] : [],
  );
}

/** A Digital Form Builder or DEFRA definition as one of ours. */
export function importDefinition(given: unknown, name?: string): FormDefinition {
  const source = readSource(given);
  const names = new Names(source);
  const inputs = source.pages.map((page) =>
    inputsOf(page).map((component) => ({ component, field: names.addField(component, page, repeats(page)) })),
  );
  const named = source.conditions.map((condition) => ({
    condition,
    id: names.addCondition([condition.id, condition.name]),
  }));
  let choices = 0;
  for (const { component, field } of inputs.flat()) {
    names.addChoices(field, component);
    // Each field has its own copy of a list, so a small file could otherwise become a vast one.
    requireAtMost("definition", "choices", (choices += field.choices?.length ?? 0), LIMITS.formChoices);
  }
  const converted = named.map(({ condition, id }) => convertCondition(id, condition, names));
  const links = new Links(names, new Map(converted.map(({ condition, notes }) => [condition.id, notes])));
  const isOrdered = source.engine === "V2";
  const groups = new Set<RepeatDefinition>();
  const bySection = new Map<string | undefined, RepeatDefinition>();

  const pages = source.pages.map((page, index): PageDefinition => {
    const fields = inputs[index]?.map(({ field }) => field) ?? [];
    const next = isOrdered ? undefined : links.from(page);
    const stated = kindOf(page) ?? "question";
    const kind = stated === "question" && next?.length === 0 && fields.length === 0 ? "exit" : stated;
    const when = isOrdered && index > 0 && page.condition ? names.pageCondition(page.condition) : undefined;
    const shared = {
      id: page.path,
      title: page.title && shorten(page.title, 1000),
      kind,
      when,
      unsupported: whyUnsupported(page, names),
    };
    if (kind === "exit" || kind === "confirmation") return shared;

    const { onSave } = page.events ?? {};
    const actions = onSave ? [request(names.claim(`${page.path} onSave`), onSave.options.url)] : [];
    if (kind === "question") {
      const repeat = repeats(page) ? repeatOf(page, names, bySection) : undefined;
      if (repeat) groups.add(repeat);
      return { ...shared, kind: undefined, repeat: repeat?.id, fields, actions: onSave && actions, next };
    }
    const sent = controllerOf(page) === "confirm" ? {} : submission(names);
    return {
      ...shared,
      when: sent.when ?? when,
      unsupported: shared.unsupported ?? sent.unsupported,
      fields: [...fields, ...(sent.fields ?? [])],
      actions: [...actions, ...(sent.actions ?? [])],
      next: [],
    };
  });

  const title = (source.name ?? "").replace(/[\s\p{Cc}]+/gu, " ").trim();
  const definition: FormDefinition = {
    name: name ?? (shorten(title, 100).replace(/\p{Cs}/gu, "") || "Imported form"),
    startPage: isOrdered
      ? undefined
      : (links.pageAt(source.startPage ?? "/start") ??
        (source.startPage?.startsWith("http") ? undefined : source.startPage)),
    fallbackPage: isOriginal(source) ? links.pageAt("/summary") : undefined,
    pages: [...pages, ...links.exits.values()],
    repeats: [...groups],
    conditions: [...converted.map(({ condition }) => condition), ...links.conditions],
  };
  // Through JSON, so that it is exactly what will be stored.
  return parseInput(
    formSchema,
    JSON.parse(JSON.stringify(definition)),
    "Correct that part of the file, and import it again.",
  );
}
