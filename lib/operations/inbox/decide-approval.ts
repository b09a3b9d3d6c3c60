import { and, eq, gt } from "drizzle-orm";
import { z } from "zod";
import { approvals } from "@/db/schema/inbox";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { decisionExpiry } from "@/lib/inbox/approvals";
import { findRun } from "@/lib/runs/run";
import { defineChange } from "../define";

export const decideApproval = defineChange({
  name: "decide_approval",
  toolset: "admin",
  title: "Decide an approval request",
  description:
    "Approves or denies secrets for one test (approvalId from list_approvals). An approval covers one run of that input on those revisions, within a day.",
  permission: "approve",
  action: "approvals.decided",
  input: { approvalId: fields.id("From list_approvals."), decision: z.enum(["approved", "denied"]) },
  output: z.object({ approvalId: z.string(), expiresAt: z.string() }),
  async handle({ tx, caller }, { approvalId, decision }) {
    const expiresAt = decisionExpiry();
    const [approval] = await tx
      .update(approvals)
      .set({ status: decision, decidedBy: caller.user.name, expiresAt })
      .where(
        and(
          eq(approvals.workspaceId, caller.workspace.id),
          eq(approvals.id, approvalId),
          eq(approvals.status, "pending"),
          gt(approvals.expiresAt, new Date()),
        ),
      )
      .returning();
    if (!approval)
      throw new Refusal(
        "NOT_FOUND",
        "This request is not waiting for a decision.",
        "Someone may have decided it, or it may have expired.",
      );
    const { id, workflowName, actor } = await findRun(tx, caller, { executionId: approval.runId });
    const secrets = [...new Set(approval.steps.flatMap((step) => step.secrets.map(({ name }) => name)))];
    return {
      result: { approvalId, expiresAt: expiresAt.toISOString() },
      entry: {
        summary: `${decision} secrets for one test of “${workflowName}” by “${actor.connectionName}”`,
        target: { type: "run", id, name: workflowName },
        before: { status: "pending" },
        after: { status: decision, names: secrets },
      },
    };
  },
});
