import { and, eq, isNull } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Transaction } from "@/db/client";
import { formRevisions, forms } from "@/db/schema/forms";
import type { Seat } from "@/lib/access/seat";
import { notFound } from "@/lib/errors";
import type { Form } from "@/lib/journeys/model/form";
import { LIMITS } from "@/lib/limits";
import { compileOrRefuse } from "./compile";

export type StoredForm = typeof forms.$inferSelect;

export const formTarget = ({ id, name }: { id: string; name: string }) => ({ type: "form", id, name });

export const formsOf = ({ workspace }: Seat) => and(eq(forms.workspaceId, workspace.id), isNull(forms.deletedAt));

export const revisionsOf = ({ workspaceId, id }: StoredForm) =>
  and(eq(formRevisions.workspaceId, workspaceId), eq(formRevisions.formId, id));

export async function findForm(tx: Transaction, seat: Seat, id: string, { lock = false } = {}): Promise<StoredForm> {
  const query = tx
    .select()
    .from(forms)
    .where(and(formsOf(seat), eq(forms.id, id)));
  const [form] = await (lock ? query.for("update") : query);
  if (!form) throw notFound("form", id, "list_forms");
  return form;
}

export async function readRevision(tx: Transaction, stored: StoredForm, revision = stored.revision) {
  const [row] = await tx
    .select()
    .from(formRevisions)
    .where(and(revisionsOf(stored), eq(formRevisions.revision, revision)));
  if (!row) throw notFound("revision", `${revision} of this form`, "list_form_revisions");
  return row;
}

export interface LoadedForm {
  form: Form;
  /** Exactly what a result is about. */
  tested: {
    source: "saved";
    org: string;
    formId: string;
    ssId: string;
    versionNum: number;
    definitionFingerprint: string;
  };
}

// A revision never changes, so it is compiled once.
const compiled = new LRUCache<string, LoadedForm>({
  max: 200,
  maxSize: 10 * LIMITS.definitionBytes,
  sizeCalculation: ({ form }) => JSON.stringify(form.definition).length,
});

/** A revision, by default the newest, ready to run. */
export async function loadForm(tx: Transaction, seat: Seat, formId: string, revision?: number): Promise<LoadedForm> {
  const stored = await findForm(tx, seat, formId);
  const key = `${formId} ${revision ?? stored.revision}`;
  const known = compiled.get(key);
  if (known) return known;
  const { id: ssId, revision: versionNum, fingerprint, definition } = await readRevision(tx, stored, revision);
  const loaded: LoadedForm = {
    form: compileOrRefuse(definition, "The form cannot be run."),
    tested: { source: "saved", org: stored.workspaceId, formId, ssId, versionNum, definitionFingerprint: fingerprint },
  };
  compiled.set(key, loaded);
  return loaded;
}
