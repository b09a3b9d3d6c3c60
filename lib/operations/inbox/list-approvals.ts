import { and, desc, eq, gt } from "drizzle-orm";
import { z } from "zod";
import { connections } from "@/db/schema/connections";
import { approvals } from "@/db/schema/inbox";
import { runs } from "@/db/schema/runs";
import { secrets } from "@/db/schema/secrets";
import { workflows } from "@/db/schema/workflows";
import { connectionIsOpen } from "@/lib/access/seat";
import { actorSchema } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { APPROVAL_STATUSES } from "@/lib/inbox/approvals";
import { destinationsOf } from "@/lib/integrations/settings";
import { ownWorkflow } from "@/lib/runs/run";
import { defineQuery } from "../define";
import { olderThan, pageInput, pageOf, pageOutput } from "../paging";

const secretUsed = z.object({
  root: z.enum(["secret", "key"]),
  name: z.string(),
  hosts: z.array(z.string()).nullable().describe("Where it may be sent. Null: the workspace has none of that name."),
});

export const listApprovals = defineQuery({
  name: "list_approvals",
  toolset: "admin",
  title: "List approval requests",
  description: "Lists the requests to use secrets in one test that wait for a decision, newest first.",
  permission: "approve",
  input: {
    approvalId: fields.id("From a refusal's link. Only this request, whatever has become of it.").optional(),
    ...pageInput,
  },
  output: pageOutput(
    z.object({
      approvalId: z.string(),
      status: z.enum([...APPROVAL_STATUSES, "expired"]),
      executionId: z.string().describe("The run that was refused. It shows the input."),
      usedByExecutionId: z.string().nullable(),
      workflowId: z.string(),
      workflowName: z.string(),
      revision: z.number(),
      writeMode: z.enum(["preview", "execute"]),
      askedBy: actorSchema,
      askedAt: z.string(),
      decidedBy: z.string().nullable(),
      expiresAt: z.string(),
      steps: z.array(
        z.object({
          workflowId: z.string(),
          workflowName: z.string(),
          revision: z.number(),
          stepNumber: z.number(),
          name: z.string(),
          key: z.string(),
          secrets: z.array(secretUsed),
        }),
      ),
    }),
  ),
  async handle({ tx, caller }, { approvalId, cursor, limit }) {
    const { id: workspaceId } = caller.workspace;
    const now = new Date();
    const wanted = approvalId
      ? eq(approvals.id, approvalId)
      : and(eq(approvals.status, "pending"), gt(approvals.expiresAt, now), connectionIsOpen);
    const rows = await tx
      .select({
        approval: approvals,
        workflowId: runs.workflowId,
        workflowName: workflows.name,
        revision: runs.revision,
        writeMode: runs.mode,
        askedBy: runs.actor,
      })
      .from(approvals)
      .innerJoin(runs, and(eq(runs.workspaceId, approvals.workspaceId), eq(runs.id, approvals.runId)))
      .innerJoin(workflows, ownWorkflow)
      .innerJoin(
        connections,
        and(eq(connections.workspaceId, approvals.workspaceId), eq(connections.id, approvals.connectionId)),
      )
      .where(and(eq(approvals.workspaceId, workspaceId), wanted, olderThan(approvals.id, cursor)))
      .orderBy(desc(approvals.id))
      .limit(limit + 1);
    const stored = await tx
      .select({ root: secrets.root, name: secrets.name, hosts: secrets.hosts, settings: secrets.settings })
      .from(secrets)
      .where(eq(secrets.workspaceId, workspaceId));
    const hosts = new Map(stored.map((secret) => [`${secret.root}.${secret.name}`, destinationsOf(secret)]));

    const items = rows.map(({ approval, ...run }) => ({
      approvalId: approval.id,
      status:
        approval.expiresAt <= now && ["pending", "approved"].includes(approval.status)
          ? ("expired" as const)
          : approval.status,
      executionId: approval.runId,
      usedByExecutionId: approval.usedByRunId,
      ...run,
      askedAt: approval.createdAt.toISOString(),
      decidedBy: approval.decidedBy,
      expiresAt: approval.expiresAt.toISOString(),
      steps: approval.steps.map((step) => ({
        ...step,
        secrets: step.secrets.map((ref) => ({ ...ref, hosts: hosts.get(`${ref.root}.${ref.name}`) ?? null })),
      })),
    }));
    return pageOf(caller, items, limit, (item) => item.approvalId);
  },
});
