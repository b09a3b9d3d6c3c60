import { and, arrayOverlaps, eq, isNull, or, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { revisions, workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import type { Use } from "@/lib/engine/kind";
import type { Plan, PlannedStep } from "@/lib/engine/plan";
import { visibleTo } from "./find";

export interface WorkflowUsing {
  workflowId: string;
  name: string;
  /** Its published revision uses the thing, and not only a draft. */
  live: boolean;
}

export const usesOfStep = ({ kind, step, secrets }: PlannedStep): Use[] => [
  ...secrets.map(({ root, name }) => ({ type: root, name })),
  ...(kind.uses?.(step.params ?? {}) ?? []),
];

/** What a plan's own steps need of the workspace. Its subflows are not followed. */
const usesOf = (plan: Plan): Use[] => [...plan.steps.values()].flatMap(usesOfStep);

// A draft may name anything, and PostgreSQL's text cannot hold a NUL.
const labelOf = ({ type, name }: Use) => `${type}:${encodeURIComponent(Buffer.from(name).toString())}`;

/** As a revision stores them. */
export const labelsOf = (plan: Plan) => [...new Set(usesOf(plan).map(labelOf))];

/** For each name, the workflows that the seat sees whose newest or Live revision uses it: Live first, then by name. */
export async function workflowsUsing(tx: Transaction, seat: Seat, type: Use["type"], names: readonly string[]) {
  const labels = new Map(names.map((name) => [labelOf({ type, name }), new Map<string, WorkflowUsing>()]));
  const live = sql<boolean>`${revisions.revision} is not distinct from ${workflows.liveRevision}`;
  const rows = await tx
    .select({ uses: revisions.uses, workflowId: workflows.id, name: workflows.name, live })
    .from(workflows)
    .innerJoin(
      revisions,
      and(
        eq(revisions.workspaceId, workflows.workspaceId),
        eq(revisions.workflowId, workflows.id),
        or(eq(revisions.revision, workflows.revision), eq(revisions.revision, workflows.liveRevision)),
      ),
    )
    .where(and(visibleTo(seat), isNull(workflows.deletedAt), arrayOverlaps(revisions.uses, ["", ...labels.keys()])))
    .orderBy(sql`${live} desc`, workflows.name, workflows.id);
  for (const { uses, ...workflow } of rows) {
    for (const found of uses.map((label) => labels.get(label))) {
      if (found && !found.has(workflow.workflowId)) found.set(workflow.workflowId, workflow);
    }
  }
  return new Map(names.map((name) => [name, [...(labels.get(labelOf({ type, name }))?.values() ?? [])]]));
}
