import { and, desc } from "drizzle-orm";
import { z } from "zod";
import { forms } from "@/db/schema/forms";
import * as fields from "@/lib/fields";
import { formsOf } from "@/lib/forms/find";
import { defineQuery } from "../define";
import { holding, olderThan, pageInput, pageOf, pageOutput } from "../paging";

export const listForms = defineQuery({
  name: "list_forms",
  toolset: "journeys",
  title: "List forms",
  description: "Lists the workspace's forms, newest first, each with its formId and revision.",
  permission: "read",
  input: {
    search: fields.search,
    ...pageInput,
  },
  output: pageOutput(
    z.object({
      formId: z.string(),
      name: z.string(),
      revision: z.number(),
      pages: z.number(),
      fields: z.number(),
      updatedAt: z.string(),
    }),
  ),
  async handle({ tx, caller }, { search, cursor, limit }) {
    const rows = await tx
      .select()
      .from(forms)
      .where(and(formsOf(caller), holding(forms.name, search), olderThan(forms.id, cursor)))
      .orderBy(desc(forms.id))
      .limit(limit + 1);
    const items = rows.map(({ id, name, revision, pages, fields, updatedAt }) => ({
      formId: id,
      name,
      revision,
      pages,
      fields,
      updatedAt: updatedAt.toISOString(),
    }));
    return pageOf(caller, items, limit, (item) => item.formId);
  },
});
