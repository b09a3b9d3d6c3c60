import { z } from "zod";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { loadForm } from "@/lib/forms/find";
import { checkDefinition } from "@/lib/journeys/model/compile";
import { defineQuery } from "../define";
import { problemFields, reportProblems } from "./shared";

export const validateForm = defineQuery({
  name: "validate_form",
  toolset: "journeys",
  title: "Validate a form",
  description:
    "Lists the problems of a saved form (formId from list_forms), or of a definition before it is saved. " +
    "explore_form also finds those that depend on answers.",
  permission: "read",
  input: {
    formId: fields.formId.optional(),
    definition: fields.jsonObject.optional().describe("As create_form takes it."),
  },
  output: z.object({ valid: z.boolean().describe("No problem is an error."), ...problemFields }),
  async handle({ tx, caller }, { formId, definition }) {
    if ((formId === undefined) === (definition === undefined))
      throw new Refusal("INVALID_INPUT", "Give either formId or definition.", "list_forms gives each formId.");
    const saved = formId === undefined ? undefined : (await loadForm(tx, caller, formId)).form;
    const { form, problems } = saved ? { form: saved, problems: saved.problems } : checkDefinition(definition);
    return { valid: form !== undefined, ...reportProblems(caller, problems) };
  },
});
