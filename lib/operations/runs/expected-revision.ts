import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import type { Seat } from "@/lib/access/seat";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import type { Workflow } from "@/lib/workflows/find";
import { loadCalled } from "@/lib/workflows/subflows";

export const expectedRevisions = {
  expectedRevision: fields.revision
    .optional()
    .describe("Run nothing if the newest revision is another, so that no unseen edit runs for real."),
  expectedCalledRevisions: fields
    .mapOf(fields.revision)
    .optional()
    .describe("The same for every workflow that it calls: the revision that would run, by workflowId."),
};

const conflict = (why: string) =>
  new Refusal(
    "REVISION_CONFLICT",
    `Nothing ran, because ${why}.`,
    "Look at what has changed, then start the test again.",
  );

/** Resolves to what the run's start must keep, because a called workflow is read only when a step reaches it. */
export async function requireRevisions(
  seat: Seat,
  { id, revision }: Workflow,
  plan: Plan,
  { expectedRevision = revision, expectedCalledRevisions }: z.infer<z.ZodObject<typeof expectedRevisions>>,
) {
  if (expectedRevision !== revision)
    throw conflict(`the workflow is at revision ${revision} now, and not ${expectedRevision}`);
  if (!expectedCalledRevisions || plan.calledWorkflowIds.length === 0) return undefined;
  const expected = new Map(Object.entries(expectedCalledRevisions).map(([key, value]) => [key.toLowerCase(), value]));
  const called = await inWorkspace(seat.workspace.id, (tx) => loadCalled(tx, seat, id, plan));
  for (const [calledId, now] of called)
    if (now.revision && now.revision !== expected.get(calledId))
      throw conflict(`“${now.plan.definition.name}”, which it calls, is at revision ${now.revision} now`);
  return { calledRevisions: Object.fromEntries(expected) };
}
