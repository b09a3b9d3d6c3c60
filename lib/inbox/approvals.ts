import { hash } from "node:crypto";
import { and, eq, gt, or } from "drizzle-orm";
import { stringify } from "safe-stable-stringify";
import { v7 as uuid } from "uuid";
import { approvals } from "@/db/schema/inbox";
import { inWorkspace, takeTurn } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import type { Action } from "@/lib/activity/entry";
import { record } from "@/lib/activity/record";
import { DAY_MS } from "@/lib/add-days";
import type { SecretRef } from "@/lib/engine/host";
import type { Called } from "@/lib/runs/called-workflows";
import type { Run } from "@/lib/runs/run";
import { usesOfStep } from "@/lib/workflows/uses";

export const APPROVAL_STATUSES = ["pending", "approved", "denied", "used"] as const;
export type ApprovalStatus = (typeof APPROVAL_STATUSES)[number];

const REQUEST_DAYS = 7;
export const decisionExpiry = () => new Date(Date.now() + DAY_MS);

/** So that a client in a loop cannot bury the Inbox. */
const MOST_PENDING = 20;

export interface StepUsingSecrets {
  workflowId: string;
  workflowName: string;
  revision: number;
  stepNumber: number;
  name: string;
  key: string;
  secrets: SecretRef[];
}

const stepsUsingSecrets = ({ workflowId, revision, plan }: Called): StepUsingSecrets[] =>
  [...plan.steps.values()].flatMap((planned) => {
    const named = usesOfStep(planned).flatMap(({ type, name }) =>
      type === "secret" || type === "key" ? [{ root: type, name }] : [],
    );
    const secrets = [...new Map(named.map((ref) => [`${ref.root}.${ref.name}`, ref])).values()];
    const { step_number: stepNumber, name, key } = planned.step;
    return secrets.length > 0
      ? [{ workflowId, workflowName: plan.definition.name, revision, stepNumber, name, key, secrets }]
      : [];
  });

function bindingOf({ start: { mode, trigger, partial, script } }: Run, [root, ...called]: Called[]) {
  const label = (workflow?: Called) => `${workflow?.workflowId} ${workflow?.revision}`;
  return hash(
    "sha256",
    stringify([mode, trigger, partial, script, label(root), called.map(label).sort()]),
    "base64url",
  );
}

/**
 * For a run that has been refused secrets: uses up the approval for exactly this test if there is one, and otherwise
 * files the request. `workflows` are the run's own and then those that it can call. Undefined: too many are waiting.
 */
export function claimOrRequestApproval(caller: Caller, run: Run, workflows: Called[]) {
  const { workspaceId, id: runId, connectionId } = run;
  if (!connectionId) return undefined;
  const binding = bindingOf(run, workflows);
  const name = workflows[0]?.plan.definition.name ?? "";

  return inWorkspace(workspaceId, async (tx): Promise<{ id: string; status: ApprovalStatus } | undefined> => {
    const log = (action: Action, summary: string) =>
      record(tx, caller, { action, tool: run.tool, summary, target: { type: "run", id: runId, name } });
    await takeTurn(tx, `approvals ${connectionId}`);
    const current = await tx
      .select({ id: approvals.id, status: approvals.status, binding: approvals.binding, usedBy: approvals.usedByRunId })
      .from(approvals)
      .where(
        and(
          eq(approvals.workspaceId, workspaceId),
          eq(approvals.connectionId, connectionId),
          or(gt(approvals.expiresAt, new Date()), eq(approvals.usedByRunId, runId)),
        ),
      );
    const forThisTest = current.filter((approval) => approval.binding === binding);
    // A run that is resumed finds the approval that it has already used.
    const found =
      forThisTest.find(({ usedBy }) => usedBy === runId) ?? forThisTest.find(({ status }) => status !== "used");
    if (found?.status === "approved") {
      await tx
        .update(approvals)
        .set({ status: "used", usedByRunId: runId })
        .where(and(eq(approvals.workspaceId, workspaceId), eq(approvals.id, found.id)));
      await log("approvals.used", `used an approval to test “${name}” with secrets`);
      return { id: found.id, status: "used" };
    }
    if (found || current.filter(({ status }) => status === "pending").length >= MOST_PENDING) return found;

    const request = { id: uuid(), status: "pending" as const };
    const expiresAt = new Date(Date.now() + REQUEST_DAYS * DAY_MS);
    await tx.insert(approvals).values({
      ...request,
      workspaceId,
      runId,
      connectionId,
      binding,
      steps: workflows.flatMap(stepsUsingSecrets),
      expiresAt,
    });
    await log("approvals.requested", `asked to use secrets in one test of “${name}”`);
    return request;
  });
}
