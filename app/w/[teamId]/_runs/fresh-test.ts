import { v4 as uuid } from "uuid";

/** A test is real only with the revisions whose writes a person has seen and agreed to. */
export type Consent = { revision: number; calledRevisions: Record<string, number> } | undefined;

/** A test that is answered at once and then watched. A page on plain HTTP has no crypto.randomUUID. */
export const freshTest = (workflowId: string, consent?: Consent) => ({
  workflowId,
  writeMode: consent ? ("execute" as const) : ("preview" as const),
  expectedRevision: consent?.revision,
  expectedCalledRevisions: consent?.calledRevisions,
  idempotencyKey: uuid(),
  waitSeconds: 0,
});
