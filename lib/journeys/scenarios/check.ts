// A mistyped ID would otherwise go unused, and an assertion that something did not happen would pass on it.
import { parsePath } from "@/lib/cases/paths";
import { didYouMean } from "@/lib/engine/problem";
import { member, shorten } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { ERROR_CODES } from "../answers/rules";
import { misfit } from "../model/action";
import { partsOf } from "../model/field";
import type { Form } from "../model/form";
import { controlOf, type Scenario } from "./schema";

const HINT = 'testJourney with mode "describe" gives the IDs and their shapes.';

export function requireKnown(where: string, noun: string, id: string | undefined, ...known: Map<string, unknown>[]) {
  if (id === undefined || known.some((map) => map.has(id))) return;
  const guess = didYouMean(
    id,
    known.flatMap((map) => [...map.keys()]),
  );
  throw new Refusal("INVALID_INPUT", `${where}: The form has no ${noun} "${shorten(id)}".`, guess + HINT);
}

export function requireAtMost(where: string, noun: string, count: number, limit: number) {
  if (count <= limit) return;
  throw new Refusal(
    "LIMIT_EXCEEDED",
    `${where}: ${count} ${noun} are past the limit of ${limit}.`,
    "Reduce the batch or its scope.",
  );
}

/** A path starts with an ID, which may itself hold dots. */
export function keysOf(form: Form, path: string): [string, ...(string | number)[]] | undefined {
  if (form.fields.has(path)) return [path];
  const [name, ...rest] = parsePath(path) ?? [];
  return typeof name === "string" && rest.every((key) => typeof key !== "symbol") ? [name, ...rest] : undefined;
}

export function checkScenario(form: Form, scenario: Scenario, lead = `Scenario "${scenario.id}", `) {
  const { answers = {}, repeatRows = {}, steps = [], mocks, assertions = [], output } = scenario;
  const at = (place: string) => lead + place;
  const invalid = (place: string, message: string) => new Refusal("INVALID_INPUT", `${at(place)}: ${message}`, HINT);
  requireAtMost(at("steps"), "steps", steps.length, LIMITS.scenarioSteps);
  requireAtMost(at("assertions"), "assertions", assertions.length, LIMITS.scenarioAssertions);

  function checkPath(place: string, path: string) {
    const keys = keysOf(form, path);
    if (!keys) throw invalid(place, `"${shorten(path)}" is no path. Write one as address.town or people[0].name.`);
    requireKnown(at(place), "field", keys[0], form.fields, form.repeats, form.actions, form.conditions);
    const [name, ...rest] = keys;
    const repeated = form.repeats.has(name) && typeof rest[0] === "number" ? rest[1] : undefined;
    if (typeof repeated === "string") requireKnown(at(place), "field", repeated, form.fields);
    const field = form.fields.get(name)?.source;
    const part = rest.find((key) => typeof key === "string" && key !== "length");
    if (!field || typeof part !== "string" || field.type === "files" || field.type === "features") return;
    const parts = partsOf(field).map(({ id }) => id);
    if (!parts.includes(part))
      throw invalid(
        place,
        `The value of "${name}" has no part "${shorten(part)}". It has: ${parts.join(", ") || "none"}.`,
      );
  }

  for (const id of Object.keys(answers)) {
    const field = form.fields.get(id) ?? form.aliases.get(id);
    if (!field) requireKnown(at("answers"), "field", id, form.fields);
    const value = field?.page.repeat && answers[id];
    if (Array.isArray(value)) requireAtMost(at(`answers.${id}`), "rows", value.length, LIMITS.repeatRows);
  }

  for (const [id, rows] of Object.entries(repeatRows)) {
    requireKnown(at("repeatRows"), "repeat", id, form.repeats);
    requireAtMost(at(`repeatRows.${id}`), "rows", rows.length, LIMITS.repeatRows);
    const own = new Map(
      form.repeats.get(id)?.fields.flatMap(({ id, source }) => [
        [id, id],
        [source.alias ?? id, id],
      ]),
    );
    for (const name of rows.flatMap((row) => Object.keys(row)))
      requireKnown(at(`repeatRows.${id}`), "repeated field", name, own);
  }

  for (const [index, step] of steps.entries()) {
    const place = `steps[${index}]`;
    const control = controlOf(step);
    for (const id of [step.pageId, step.targetPageId]) requireKnown(at(place), "page", id, form.pages);
    requireKnown(at(place), "task", step.taskId, form.tasks);
    const needs = member({ selectTask: "taskId", change: "targetPageId", removeRow: "repeatIndex" }, control);
    if (typeof needs === "string" && !(needs in step)) throw invalid(place, `${control} needs ${needs}.`);
    if (step.answers && control !== "submit")
      throw invalid(place, `${control} takes no answers. Give them in a step of their own.`);
    const onPage = form.pages.get(step.pageId)?.fields.flatMap(({ id, source }) => [id, source.alias]) ?? [];
    const stray = Object.keys(step.answers ?? {}).find((id) => !onPage.includes(id));
    if (stray !== undefined) throw invalid(place, `The page "${step.pageId}" has no field "${shorten(stray)}".`);
  }

  for (const [id, fixtures] of Object.entries(mocks?.actions ?? {})) {
    requireKnown(at("mocks.actions"), "action", id, form.actions);
    const source = form.actions.get(id)?.source;
    const fault =
      source &&
      [fixtures]
        .flat()
        .map((fixture) => misfit(source, fixture))
        .find(Boolean);
    if (fault) throw invalid("mocks.actions", fault);
  }

  for (const [index, assertion] of assertions.entries()) {
    const place = `assertions[${index}]`;
    if ("pageId" in assertion) requireKnown(at(place), "page", assertion.pageId, form.pages);
    if ("fieldId" in assertion)
      requireKnown(at(place), "field", assertion.fieldId, form.fields, form.aliases, form.repeats, form.tasks);
    if ("code" in assertion && assertion.code !== undefined && !ERROR_CODES.includes(assertion.code))
      throw invalid(place, `There is no code "${shorten(assertion.code)}". There are: ${ERROR_CODES.join(", ")}.`);
    if ("taskId" in assertion) requireKnown(at(place), "task", assertion.taskId, form.tasks);
    if ("actionId" in assertion) requireKnown(at(place), "action", assertion.actionId, form.actions);
    if ("path" in assertion) checkPath(place, assertion.path);
  }
  for (const path of output?.values ?? []) checkPath("output.values", path);
}
