import { createHash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { formRevisions, forms } from "@/db/schema/forms";
import type { Caller } from "@/lib/access/seat";
import { actorOf } from "@/lib/activity/entry";
import type { FormDefinition } from "@/lib/journeys/model/definition";
import type { Form } from "@/lib/journeys/model/form";
import type { StoredForm } from "./find";

/** Parsing has put the keys in one order, so the same form has the same fingerprint in any workspace. */
export const fingerprintOf = (definition: FormDefinition) =>
  createHash("sha256").update(JSON.stringify(definition)).digest("hex");

export const outlineOf = ({ definition, pages, fields }: Form) => ({
  name: definition.name,
  pages: pages.size,
  fields: fields.size,
});

export const changeForm = (tx: Transaction, { workspaceId, id }: StoredForm, change: Partial<StoredForm>) =>
  tx
    .update(forms)
    .set({ ...change, updatedAt: new Date() })
    .where(and(eq(forms.workspaceId, workspaceId), eq(forms.id, id)));

/** Makes a new form, or adds a revision to one that was found with `lock`. */
export async function saveForm(tx: Transaction, caller: Caller, form: Form, old?: StoredForm) {
  const { definition } = form;
  const [workspaceId, formId, revision] = [caller.workspace.id, old?.id ?? uuid(), (old?.revision ?? 0) + 1];
  const values = { ...outlineOf(form), revision };
  await (old ? changeForm(tx, old, values) : tx.insert(forms).values({ workspaceId, id: formId, ...values }));
  await tx.insert(formRevisions).values({
    workspaceId,
    formId,
    revision,
    id: uuid(),
    definition,
    fingerprint: fingerprintOf(definition),
    author: actorOf(caller),
  });
  return { formId, revision };
}
