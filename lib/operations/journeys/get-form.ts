import { z } from "zod";
import * as fields from "@/lib/fields";
import { findForm, readRevision } from "@/lib/forms/find";
import type { FormDefinition } from "@/lib/journeys/model/definition";
import { bytesOf, pieceOf, pieceSchema, responseBudget } from "../budget";
import { defineQuery } from "../define";

export const getForm = defineQuery({
  name: "get_form",
  toolset: "journeys",
  title: "Read a form",
  description:
    "Returns a form's definition (formId from list_forms), from its newest revision or an earlier one. " +
    "One that is too large for the connection's response budget comes in pieces.",
  permission: "read",
  input: {
    formId: fields.formId,
    revision: fields.revision.optional().describe("From list_form_revisions. Default: the newest."),
    offset: z.int().min(0).optional().describe("The nextOffset of the piece before."),
  },
  output: z.object({
    formId: z.string(),
    name: z.string(),
    revision: z.number(),
    newestRevision: z.number(),
    ssId: z.string(),
    definitionFingerprint: z.string(),
    definition: z.custom<FormDefinition>().meta({ type: "object" }).optional(),
    piece: pieceSchema.optional(),
  }),
  async handle({ tx, caller }, { formId, revision, offset }) {
    const stored = await findForm(tx, caller, formId);
    const { definition, id, fingerprint } = await readRevision(tx, stored, revision);
    const room = responseBudget(caller) - 1000;
    const isWhole = offset === undefined && (room === Infinity || bytesOf(definition) <= room);
    return {
      formId,
      name: definition.name,
      revision: revision ?? stored.revision,
      newestRevision: stored.revision,
      ssId: id,
      definitionFingerprint: fingerprint,
      ...(isWhole ? { definition } : { piece: pieceOf(definition, offset ?? 0, room) }),
    };
  },
});
