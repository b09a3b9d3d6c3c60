"use server";

// Definitions travel as JSON text, because React would drop a `__proto__` key from someone's data.
import type { Definition } from "@/lib/engine/definition";
import type { Problem } from "@/lib/engine/problem";
import type { Json } from "@/lib/json";
import type { Answer } from "@/lib/transports/answer";
import { ask } from "@/lib/transports/web/dashboard";
import { realOutputsOf } from "./real-outputs";

export interface Scope {
  teamId: string;
  workflowId: string;
}

export async function saveDefinition({ teamId, workflowId }: Scope, baseRevision: number, json: string) {
  return ask("update_workflow", { teamId, workflowId, baseRevision, definition: JSON.parse(json) as Definition });
}

export async function readAfter(
  { teamId, workflowId }: Scope,
  known: number,
): Promise<Answer<{ revision: number; json: string; by: string } | null>> {
  const revisions = await ask("list_revisions", { teamId, workflowId, limit: 1 });
  if (!revisions.ok) return revisions;
  const [newest] = revisions.result.items;
  if (!newest || newest.revision <= known) return { ok: true, result: null };
  const { revision, savedBy } = newest;
  const read = await ask("get_workflow", { teamId, workflowId, revision });
  if (!read.ok) return read;
  const by = savedBy.connectionName ?? savedBy.name;
  return { ok: true, result: { revision, json: JSON.stringify(read.result.definition), by } };
}

/** Of this definition, or else of the saved workflow, whose subflows are checked too. */
export async function findProblems({ teamId, workflowId }: Scope, json?: string): Promise<Problem[] | null> {
  const subject = json === undefined ? { workflowId } : { definition: JSON.parse(json) as Definition };
  const problems: Problem[] = [];
  for (;;) {
    const page = await ask("validate_workflow", { teamId, ...subject, skip: problems.length });
    if (!page.ok) return null;
    problems.push(...page.result.problems);
    if (page.result.problemsOmitted === 0) return problems;
  }
}

export interface PastOutput {
  stepNumber: number;
  key: string;
  output: Json;
}

/** What each step gave in the last runs, newest first, as `PastOutput[]`. */
export async function pastOutputs({ teamId, workflowId }: Scope) {
  const runs = await ask("list_workflow_executions", { teamId, workflowId, limit: 5 });
  const found = new Map<number, PastOutput>();
  for (const { executionId } of runs.ok ? runs.result.items : []) {
    const run = await ask("get_workflow_execution", { teamId, executionId });
    for (const past of run.ok ? realOutputsOf(run.result) : [])
      if (!found.has(past.stepNumber)) found.set(past.stepNumber, past);
  }
  return JSON.stringify([...found.values()]);
}
