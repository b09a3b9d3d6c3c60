import { and, desc, lt } from "drizzle-orm";
import { z } from "zod";
import { formRevisions } from "@/db/schema/forms";
import * as fields from "@/lib/fields";
import { findForm, revisionsOf } from "@/lib/forms/find";
import { defineQuery } from "../define";
import { numberPageInput, pageOf, pageOutput } from "../paging";

export const listFormRevisions = defineQuery({
  name: "list_form_revisions",
  toolset: "journeys",
  title: "List a form's revisions",
  description: "Lists the revisions of a form (formId from list_forms), newest first. get_form reads one.",
  permission: "read",
  input: { formId: fields.formId, ...numberPageInput },
  output: pageOutput(
    z.object({
      revision: z.number(),
      ssId: z.string(),
      definitionFingerprint: z.string(),
      author: z.string(),
      createdAt: z.string(),
    }),
  ),
  async handle({ tx, caller }, { formId, cursor, limit }) {
    const { revision, id, fingerprint, author, createdAt } = formRevisions;
    const stored = await findForm(tx, caller, formId);
    const rows = await tx
      .select({ revision, ssId: id, definitionFingerprint: fingerprint, author, createdAt })
      .from(formRevisions)
      .where(and(revisionsOf(stored), cursor ? lt(revision, Number(cursor)) : undefined))
      .orderBy(desc(revision))
      .limit(limit + 1);
    const items = rows.map((row) => ({ ...row, author: row.author.name, createdAt: row.createdAt.toISOString() }));
    return pageOf(caller, items, limit, (item) => String(item.revision));
  },
});
