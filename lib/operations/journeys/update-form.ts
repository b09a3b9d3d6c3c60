import { z } from "zod";
import { changesBetween } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { compileOrRefuse } from "@/lib/forms/compile";
import { findForm, formTarget, readRevision } from "@/lib/forms/find";
import { fingerprintOf, outlineOf, saveForm } from "@/lib/forms/save";
import { formSchema } from "@/lib/journeys/model/definition";
import { disarmPlans } from "@/lib/plans/disarm";
import { requireNewest } from "../base-revision";
import { defineChange } from "../define";
import { disarmed } from "../plans/fields";
import { reportProblems, savedFields } from "./shared";

export const updateForm = defineChange({
  name: "update_form",
  toolset: "journeys",
  title: "Edit a form",
  description:
    "Saves a whole definition as the next revision of a form (formId from list_forms). " +
    "It is refused if someone else has saved since baseRevision. An unchanged definition makes no revision.",
  permission: "edit",
  action: "forms.updated",
  input: {
    formId: fields.formId,
    baseRevision: fields.revision.describe("The revision that the edit was made from, as get_form gave it."),
    definition: formSchema,
  },
  output: z.object({ ...savedFields, disarmed }),
  async handle({ tx, caller }, { formId, baseRevision, definition }) {
    const old = await findForm(tx, caller, formId, { lock: true });
    requireNewest(baseRevision, old.revision, "get_form");
    const form = compileOrRefuse(definition, "The form was not saved.");
    const problems = reportProblems(caller, form.problems);
    if ((await readRevision(tx, old)).fingerprint === fingerprintOf(definition))
      return { result: { formId, revision: old.revision, ...problems, disarmed: [] }, entry: null };
    const { revision } = await saveForm(tx, caller, form, old);
    const before = { revision: old.revision, name: old.name, pages: old.pages, fields: old.fields };
    return {
      result: { formId, revision, ...problems, disarmed: await disarmPlans(tx, caller, { formId }) },
      entry: {
        summary: `saved revision ${revision} of the form “${definition.name}”`,
        target: formTarget({ id: formId, name: definition.name }),
        ...changesBetween(before, { revision, ...outlineOf(form) }),
      },
    };
  },
});
