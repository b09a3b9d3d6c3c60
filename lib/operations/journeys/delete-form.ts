import { z } from "zod";
import * as fields from "@/lib/fields";
import { findForm, formTarget } from "@/lib/forms/find";
import { changeForm } from "@/lib/forms/save";
import { defineChange } from "../define";

export const deleteForm = defineChange({
  name: "delete_form",
  toolset: "journeys",
  title: "Delete a form",
  description: "Deletes a form (formId from list_forms). It can no longer be read or tested.",
  permission: "operate",
  action: "forms.deleted",
  destructive: true,
  input: { formId: fields.formId },
  output: z.object({ formId: z.string() }),
  async handle({ tx, caller }, { formId }) {
    const form = await findForm(tx, caller, formId, { lock: true });
    await changeForm(tx, form, { deletedAt: new Date() });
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
