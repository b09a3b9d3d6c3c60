import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { revisions } from "@/db/schema/workflows";
import { actorSchema } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { defineQuery } from "../define";
import { pageInput, pageOf, pageOutput } from "../paging";

export const listRevisions = defineQuery({
  name: "list_revisions",
  toolset: "workflows",
  title: "List a workflow's revisions",
  description:
    "Lists who saved each revision of a workflow (workflowId from list_workflows) and when, newest first. get_workflow with revision reads one.",
  permission: "read",
  input: {
    workflowId: fields.workflowId,
    cursor: z
      .string()
      .regex(/^\d{1,9}$/, "Expected a nextCursor")
      .optional()
      .describe("The nextCursor of the page before."),
    limit: pageInput.limit,
  },
  output: pageOutput(z.object({ revision: z.number(), live: z.boolean(), savedAt: z.string(), savedBy: actorSchema })),
  async handle({ tx, caller }, { workflowId, cursor, limit }) {
    const { workspaceId, liveRevision } = await findWorkflow(tx, caller, workflowId);
    const rows = await tx
      .select({ revision: revisions.revision, createdAt: revisions.createdAt, savedBy: revisions.author })
      .from(revisions)
      .where(
        and(
          eq(revisions.workspaceId, workspaceId),
          eq(revisions.workflowId, workflowId),
          cursor ? lt(revisions.revision, Number(cursor)) : undefined,
        ),
      )
      .orderBy(desc(revisions.revision))
      .limit(limit + 1);
    const items = rows.map(({ revision, createdAt, savedBy }) => ({
      revision,
      live: revision === liveRevision,
      savedAt: createdAt.toISOString(),
      savedBy,
    }));
    return pageOf(caller, items, limit, (item) => String(item.revision));
  },
});
