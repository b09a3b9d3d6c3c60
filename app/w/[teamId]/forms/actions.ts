"use server";

import { member } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { formSchema } from "@/lib/journeys/model/definition";
import { isJsonObject, type JsonObject } from "@/lib/json";
import { parseJsonFile } from "@/lib/json-file";
import type { ResultOf } from "@/lib/operations/catalogue";
import { parseInput, requireShallow } from "@/lib/parse-input";
import type { Answer } from "@/lib/transports/answer";
import { ask, seatIn } from "@/lib/transports/web/dashboard";

export type Imported = ResultOf<"create_form"> & Partial<ResultOf<"import_form">>;

/** The other formats give each page a path. */
const isOurs = ({ pages }: JsonObject) =>
  Array.isArray(pages) && pages.length > 0 && pages.every((page) => member(page, "path") === undefined);

export async function importForm(teamId: string, file: Blob, fileName: string): Promise<Answer<Imported>> {
  await seatIn(teamId);
  try {
    const definition = parseJsonFile(new Uint8Array(await file.arrayBuffer()));
    const hint = "Choose the JSON of a form.";
    if (!isJsonObject(definition)) throw new Refusal("INVALID_INPUT", "It holds no JSON object.", hint);
    if (!Array.isArray(definition.pages)) throw new Refusal("INVALID_INPUT", "It has no list of pages.", hint);
    requireShallow(definition, "It");
    if (isOurs(definition))
      return await ask("create_form", { teamId, definition: parseInput(formSchema, definition, hint) });
    const name = definition.name ? undefined : fields.name.safeParse(fileName.replace(/\.\w+$/, "")).data;
    return await ask("import_form", { teamId, definition, name });
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, error: error.toJSON() };
    throw error;
  }
}
