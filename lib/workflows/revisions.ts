import { and, eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Transaction } from "@/db/client";
import { revisions } from "@/db/schema/workflows";
import { inWorkspace } from "@/db/workspace";
import type { Definition } from "@/lib/engine/definition";
import type { Plan } from "@/lib/engine/plan";
import { notFound } from "@/lib/errors";
import { compileWorkflow } from "@/lib/steps/catalogue";

export interface RevisionRef {
  workspaceId: string;
  workflowId: string;
  revision: number;
}

export const newestOf = (workflow: { workspaceId: string; id: string; revision: number }): RevisionRef => ({
  workspaceId: workflow.workspaceId,
  workflowId: workflow.id,
  revision: workflow.revision,
});

export const isRevision = ({ workspaceId, workflowId, revision }: RevisionRef) =>
  and(eq(revisions.workspaceId, workspaceId), eq(revisions.workflowId, workflowId), eq(revisions.revision, revision));

export const revisionNotFound = (revision: number) => notFound("revision", revision, "list_revisions");

export async function readDefinition(tx: Transaction, ref: RevisionRef): Promise<Definition> {
  const [row] = await tx.select({ definition: revisions.definition }).from(revisions).where(isRevision(ref));
  if (!row) throw revisionNotFound(ref.revision);
  return row.definition;
}

const plans = new LRUCache<string, Plan>({
  maxSize: 16_000_000,
  sizeCalculation: (plan) => JSON.stringify(plan.definition).length,
});

/** A revision never changes, so it is compiled once. Pass `tx` from inside a transaction. */
export async function planOf(ref: RevisionRef, tx?: Transaction): Promise<Plan> {
  const key = `${ref.workspaceId}/${ref.workflowId}/${ref.revision}`;
  let plan = plans.get(key);
  if (!plan) {
    plan = compileWorkflow(
      await (tx ? readDefinition(tx, ref) : inWorkspace(ref.workspaceId, (own) => readDefinition(own, ref))),
    );
    plans.set(key, plan);
  }
  return plan;
}
