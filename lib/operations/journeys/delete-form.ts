import { z } from "zod";
import { testCases } from "@/db/schema/cases";
import { EMPTY_SPEC } from "@/lib/cases/spec";
import * as fields from "@/lib/fields";
import { casesOfForm } from "@/lib/forms/cases";
import { findForm, formTarget } from "@/lib/forms/find";
import { changeForm } from "@/lib/forms/save";
import { defineChange } from "../define";

export const deleteForm = defineChange({
  name: "delete_form",
  toolset: "journeys",
  title: "Delete a form",
  description: "Deletes a form (formId from list_forms) and its test cases. The trends keep their results.",
  permission: "operate",
  action: "forms.deleted",
  destructive: true,
  input: { formId: fields.formId },
  output: z.object({ formId: z.string() }),
  async handle({ tx, caller }, { formId }) {
    const form = await findForm(tx, caller, formId, { lock: true });
    const deletedAt = new Date();
    await changeForm(tx, form, { deletedAt });
    await tx.update(testCases).set({ deletedAt, spec: EMPTY_SPEC }).where(casesOfForm(caller, formId));
    return {
      result: { formId },
      entry: {
        summary: `deleted the form “${form.name}”`,
        target: formTarget(form),
        before: { revision: form.revision },
      },
    };
  },
});
