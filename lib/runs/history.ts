import { and, desc, eq, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { runs } from "@/db/schema/runs";
import type { Seat } from "@/lib/access/seat";
import type { WriteMode } from "@/lib/engine/host";
import type { PlannedStep } from "@/lib/engine/plan";
import { ignoredOutput } from "@/lib/engine/run/recover";
import type { Attempt } from "@/lib/engine/trace";
import type { Value } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { isUsable, itemsLabelOf, itemsOf, labelOf } from "./evidence";
import { mayReadStores } from "./hidden-data";
import { isRun, type Run } from "./run";

export interface Recorded {
  output: Json;
  executionId: string;
  readStore: boolean;
}

/** Whose test it is, of what, and in which mode. */
export interface Test {
  seat: Seat;
  workflowId: string;
  mode: WriteMode;
}

/** What one run recorded for these steps. The `owner` of the step under test gives its items, not its output. */
export function recordedIn(
  { id, readStore, trace }: Pick<Run, "id" | "readStore" | "trace">,
  steps: PlannedStep[],
  owner?: PlannedStep,
) {
  const keys = new Map(steps.map(({ step }) => [step.step_number, step.key]));
  const found = new Map<number, Recorded>();
  const offer = ({ stepNumber, key }: Attempt, output: Value) => {
    if (output !== undefined && keys.get(stepNumber) === key && !found.has(stepNumber))
      found.set(stepNumber, { output, executionId: id, readStore });
  };
  const isOwner = (stepNumber: number | null) => stepNumber === owner?.step.step_number;
  for (const attempt of trace?.steps ?? []) {
    if (isOwner(attempt.stepNumber)) offer(attempt, itemsOf(attempt));
    else if (isUsable(attempt)) offer(attempt, attempt.output);
  }
  // Where the run went on past a failure, the steps after it read the error.
  for (const { stepNumber, code } of trace?.warnings ?? []) {
    if (code !== "STEP_ERROR_IGNORED" || isOwner(stepNumber) || trace?.failure?.stepNumber === stepNumber) continue;
    const last = trace?.steps.findLast((attempt) => attempt.stepNumber === stepNumber && !attempt.workflowId);
    if (last?.error) offer(last, ignoredOutput(last.error));
  }
  return found;
}

/**
 * Each step's latest real output. A test that sends for real takes nothing from a preview, whose data was chosen in
 * the knowledge that it would go nowhere. Only the newest runs are searched, and only the traces that matter are read.
 */
export async function latestOutputs(
  tx: Transaction,
  { seat, workflowId, mode }: Test,
  steps: PlannedStep[],
  owner?: PlannedStep,
) {
  const found = new Map<number, Recorded>();
  if (steps.length === 0) return found;
  const workspaceId = seat.workspace.id;
  const labelFor = ({ step }: PlannedStep) =>
    step === owner?.step ? itemsLabelOf(step.step_number) : labelOf(step.step_number, step.key);
  const byLabel = new Map(steps.map((planned) => [labelFor(planned), planned]));
  const recent = tx
    .select({ id: runs.id, evidence: runs.evidence, readStore: runs.readStore })
    .from(runs)
    .where(and(eq(runs.workflowId, workflowId), mode === "execute" ? sql`${runs.mode} = 'execute'` : undefined))
    .orderBy(desc(runs.id))
    .limit(LIMITS.historyRuns);
  const rows = await tx.execute<{ id: string; labels: string }>(sql`
    with recent as materialized ${recent}
    select id, string_agg(label, ' ') as labels
    from string_to_table(${[...byLabel.keys()].join(" ")}, ' ') as label,
      lateral (select id from recent where label = any(evidence) and (${mayReadStores(seat)} or not read_store) limit 1) as newest
    group by id`);
  for (const { id, labels } of rows) {
    const [run] = await tx
      .select({ id: runs.id, readStore: runs.readStore, trace: runs.trace })
      .from(runs)
      .where(isRun({ workspaceId, id }));
    const its = labels.split(" ").flatMap((label) => byLabel.get(label) ?? []);
    if (run) for (const [stepNumber, recorded] of recordedIn(run, its, owner)) found.set(stepNumber, recorded);
  }
  return found;
}
