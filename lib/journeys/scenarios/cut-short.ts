// A journey that stops early visits no later page, sends nothing and is refused nothing more, which proves nothing.
import type { Page } from "../model/form";
import { reachableFrom } from "../model/graph";
import type { Played } from "./play";
import type { Assertion } from "./schema";

const foreseesStop = (assertion: Assertion) =>
  assertion.kind === "status" ||
  assertion.kind === "route" ||
  assertion.kind === "completed" ||
  (assertion.kind === "validationFailure" && assertion.value !== false);

/**
 * Where only forgotten answers stopped the journey and no assertion expects that: what to add, and which assertions
 * are about pages that it might still have reached.
 */
export function cutShort({ journey, script, status }: Played, assertions: Assertion[]) {
  const { form, errors, walk } = journey;
  if (status !== "validationStopped" || !walk || assertions.some(foreseesStop)) return undefined;
  const fields = errors.map(({ fieldId }) => form.fields.get(fieldId));
  if (fields.some((field) => !field || script.speaksOf(field))) return undefined;

  const { page, task } = walk.at;
  const ahead = reachableFrom(form, task?.list ?? page);
  const isAhead = (page: Page | undefined) => !page || ahead.has(page);
  function couldChange(assertion: Assertion) {
    if (assertion.kind === "action") return isAhead(form.actions.get(assertion.actionId)?.page);
    if (assertion.kind === "value") return assertion.value === null && isAhead(form.fields.get(assertion.path)?.page);
    if (assertion.kind === "taskStatus") return false;
    const field = "fieldId" in assertion ? form.fields.get(assertion.fieldId ?? "") : undefined;
    const about = field?.page ?? ("pageId" in assertion ? form.pages.get(assertion.pageId ?? "") : undefined);
    // The page that it stopped on has been shown and checked.
    return about !== page && isAhead(about);
  }
  return { couldChange, message: `It stopped on "${page.id}" for want of an answer to "${errors[0]?.fieldId}".` };
}
