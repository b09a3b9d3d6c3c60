import { and, desc, eq, sql } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { publications, testCases, weakenings } from "@/db/schema/cases";
import { requirePermission } from "@/lib/access/permissions";
import type { Caller, Seat } from "@/lib/access/seat";
import { actorOf } from "@/lib/activity/entry";
import { Refusal } from "@/lib/errors";
import { quarantinedCases } from "@/lib/insights/tests";
import type { Workflow } from "@/lib/workflows/find";
import { casesOf } from "./find";
import { calledChanged, latestResultOn } from "./results";

export const GATE_VERDICTS = [
  "passed",
  "quarantined",
  "untested",
  "rollback",
  "gate_off",
  "overridden",
  "blocked",
] as const;
export type GateVerdict = (typeof GATE_VERDICTS)[number];

export const BLOCKING_REASONS = [
  "not_run",
  "case_changed",
  "subflow_changed",
  "failed",
  "errored",
  "incomplete",
] as const;
export type BlockingReason = (typeof BLOCKING_REASONS)[number];

const IN_WORDS: Record<BlockingReason, string> = {
  not_run: "not run on it",
  case_changed: "changed since it ran",
  subflow_changed: "a workflow that it calls has changed since it ran",
  failed: "failed",
  errored: "errored",
  incomplete: "incomplete",
};

const CASES_NAMED = 10;

const of = (table: typeof publications | typeof weakenings, { workspaceId, id }: Workflow) =>
  and(eq(table.workspaceId, workspaceId), eq(table.workflowId, id));

export async function lastPublication(tx: Transaction, workflow: Workflow, revision: number) {
  const [publication] = await tx
    .select()
    .from(publications)
    .where(and(of(publications, workflow), eq(publications.revision, revision)))
    .orderBy(desc(publications.id))
    .limit(1);
  return publication;
}

/** What publishing this revision would meet now. */
export async function readGate(tx: Transaction, seat: Seat, workflow: Workflow, revision: number) {
  const latest = latestResultOn(tx, revision);
  const cases = await tx
    .select({
      caseId: testCases.id,
      name: testCases.name,
      reason: sql<BlockingReason | "passed">`case when ${latest.id} is null then 'not_run'
        when ${latest.caseVersion} <> ${testCases.version} then 'case_changed'
        when ${calledChanged(latest)} then 'subflow_changed' else ${latest.outcome} end`,
    })
    .from(testCases)
    .leftJoinLateral(latest, sql`true`)
    .where(casesOf(workflow))
    .orderBy(testCases.id);
  const notPassed = cases.flatMap(({ reason, ...named }) => (reason === "passed" ? [] : [{ ...named, reason }]));
  const excused = await quarantinedCases(
    tx,
    seat,
    notPassed.map(({ caseId }) => caseId),
  );
  const blocking = notPassed.filter(({ caseId }) => !excused.has(caseId));
  const quarantined = notPassed.flatMap((one) => {
    const quarantine = excused.get(one.caseId);
    return quarantine ? { ...one, quarantine } : [];
  });
  const weakened = await tx.select().from(weakenings).where(of(weakenings, workflow)).orderBy(desc(weakenings.id));
  // Today's cases may describe today's behaviour, which an earlier revision cannot have.
  const goesBack =
    revision < (workflow.liveRevision ?? 0) && (await lastPublication(tx, workflow, revision)) !== undefined;

  let verdict: GateVerdict = cases.length > 0 ? "passed" : "untested";
  if (quarantined.length > 0) verdict = "quarantined";
  if (blocking.length > 0) verdict = goesBack ? "rollback" : seat.workspace.publishGate ? "blocked" : "gate_off";
  return {
    revision,
    verdict: verdict as GateVerdict,
    goesBack,
    caseCount: cases.length,
    blocking,
    quarantined,
    weakened,
  };
}
export type Gate = Awaited<ReturnType<typeof readGate>>;

function blocked({ revision, blocking, caseCount }: Gate) {
  const named = blocking
    .slice(0, CASES_NAMED)
    .map(({ caseId, name, reason }) => `“${name}” (case ${caseId}, ${IN_WORDS[reason]})`);
  const more = blocking.length > CASES_NAMED ? `, and ${blocking.length - CASES_NAMED} more` : "";
  return new Refusal(
    "PUBLISH_BLOCKED",
    `Revision ${revision} was not published, because ${blocking.length} of its ${caseCount} test cases did not pass: ${named.join(", ")}${more}.`,
    "Call run_test_cases, fix what fails, and publish again. get_publish_gate lists every such case. An admin can override the gate in the dashboard.",
  );
}

/** For a workflow that was found with `lock`. Refuses, or records the publication. */
export async function passPublishGate(
  tx: Transaction,
  caller: Caller,
  workflow: Workflow,
  revision: number,
  reason?: string,
) {
  if (reason !== undefined) requirePermission(caller, "approve", "Overriding the publish gate");
  const gate = await readGate(tx, caller, workflow, revision);
  if (revision === workflow.liveRevision) return gate;
  const overrideReason = gate.verdict === "blocked" ? reason : undefined;
  if (overrideReason !== undefined) gate.verdict = "overridden";
  if (gate.verdict === "blocked") throw blocked(gate);

  const { workspaceId, id: workflowId } = workflow;
  await tx.insert(publications).values({
    workspaceId,
    workflowId,
    id: uuid(),
    revision,
    verdict: gate.verdict,
    overrideReason,
    actor: actorOf(caller),
  });
  // A rollback is made in a hurry, so whoever next publishes new work is told again.
  if (!gate.goesBack) await tx.delete(weakenings).where(of(weakenings, workflow));
  return gate;
}
