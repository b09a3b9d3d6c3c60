import { z } from "zod";
import * as fields from "@/lib/fields";
import { compileOrRefuse } from "@/lib/forms/compile";
import { leading, responseBudget } from "../budget";
import { defineChange } from "../define";
import { addForm, savedFields } from "./shared";

export const importForm = defineChange({
  name: "import_form",
  toolset: "journeys",
  title: "Import a form",
  description:
    "Saves a form from the JSON of the UK government's Digital Form Builder, or of DEFRA Forms in either version. A page's ID is " +
    "its path, a field's is its name, a choice's is its value, and yes/no answers are booleans. What cannot be modelled is " +
    "listed in unsupported, and a scenario that meets it is incomplete.",
  permission: "edit",
  action: "forms.imported",
  input: {
    definition: fields.jsonObject.describe("The file's content."),
    name: fields.name.optional().describe("Default: the name in the file."),
  },
  output: z.object({
    ...savedFields,
    unsupported: z.array(
      z.object({ kind: z.string(), id: z.string(), pageId: z.string().nullable(), reason: z.string() }),
    ),
    unsupportedCount: z.number().describe("More than are listed, where they did not all fit."),
  }),
  async handle({ tx, caller }, { definition: given, name }) {
    const { importDefinition, unsupportedIn } = await import("@/lib/journeys/import/import");
    const definition = importDefinition(given, name);
    const { result, entry } = await addForm(
      tx,
      caller,
      compileOrRefuse(definition, "The form was not imported."),
      "imported",
    );
    const all = unsupportedIn(definition);
    return {
      result: { ...result, unsupported: leading(all, responseBudget(caller) / 2), unsupportedCount: all.length },
      entry,
    };
  },
});
