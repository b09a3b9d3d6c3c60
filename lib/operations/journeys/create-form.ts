import { z } from "zod";
import { compileOrRefuse } from "@/lib/forms/compile";
import { formSchema } from "@/lib/journeys/model/definition";
import { defineChange } from "../define";
import { addForm, savedFields } from "./shared";

export const createForm = defineChange({
  name: "create_form",
  toolset: "journeys",
  title: "Create a form",
  description:
    "Saves a new form, which testJourney can then test. Conditions and templates are those of workflows, and read an answer, " +
    'a repeat\'s rows or an action\'s result by its ID: {"left": "{{ @.age }}", "op": "gte", "right": 18}. ' +
    "An error is refused; warnings are saved and listed in the result.",
  permission: "edit",
  action: "forms.created",
  input: { definition: formSchema },
  output: z.object(savedFields),
  handle: async ({ tx, caller }, { definition }) =>
    addForm(tx, caller, compileOrRefuse(definition, "The form was not saved."), "created"),
});
