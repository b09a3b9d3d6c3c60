import { and, desc, eq, inArray, isNull, lt, ne, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { publications } from "@/db/schema/cases";
import type { Workflow } from "./find";

export const PERIODS_SHOWN = 10;

const of = ({ workspaceId, id }: Workflow) =>
  and(eq(publications.workspaceId, workspaceId), eq(publications.workflowId, id));

/** Ends the period of whatever was Live besides `revision`. Passing the publish gate is what starts one. */
export const endLivePeriod = (tx: Transaction, workflow: Workflow, revision: number | null) =>
  tx
    .update(publications)
    .set({ endedAt: sql`now()` })
    .where(and(of(workflow), isNull(publications.endedAt), ne(publications.revision, revision ?? 0)));

export async function livePeriodsOf(tx: Transaction, workflow: Workflow, revisions: number[]) {
  const rows = await tx
    .select()
    .from(publications)
    .where(and(of(workflow), inArray(publications.revision, revisions)))
    .orderBy(desc(publications.id));
  const byRevision = new Map<number, { from: string; until: string | null }[]>();
  for (const { revision, createdAt, endedAt } of rows) {
    const periods = byRevision.get(revision) ?? [];
    const period = { from: createdAt.toISOString(), until: endedAt?.toISOString() ?? null };
    if (periods.length < PERIODS_SHOWN) byRevision.set(revision, [...periods, period]);
  }
  return byRevision;
}

/** Only older revisions count, so that a second rollback does not bring back what the first took down. */
export async function rollbackTarget(tx: Transaction, workflow: Workflow) {
  const [period] = await tx
    .select({ revision: publications.revision })
    .from(publications)
    .where(and(of(workflow), lt(publications.revision, workflow.liveRevision ?? 0)))
    .orderBy(desc(publications.id))
    .limit(1);
  return period?.revision ?? null;
}
