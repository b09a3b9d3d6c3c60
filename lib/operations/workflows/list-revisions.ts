import { and, desc, eq, lt, or, sql } from "drizzle-orm";
import { z } from "zod";
import { revisions } from "@/db/schema/workflows";
import { actorSchema } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { findWorkflow } from "@/lib/workflows/find";
import { livePeriodsOf, PERIODS_SHOWN, rollbackTarget } from "@/lib/workflows/live-periods";
import { defineQuery } from "../define";
import { holding, numberPageInput, pageOf, pageOutput } from "../paging";

const item = z.object({
  revision: z.number(),
  label: z.string().nullable(),
  live: z.boolean(),
  livePeriods: z
    .array(z.object({ from: z.string(), until: z.string().nullable() }))
    .describe(`The last ${PERIODS_SHOWN} times that it was Live, newest first. until is null while it still is.`),
  savedAt: z.string(),
  savedBy: actorSchema,
});

export const listRevisions = defineQuery({
  name: "list_revisions",
  toolset: "workflows",
  title: "List a workflow's revisions",
  description:
    "Lists the revisions of a workflow (workflowId from list_workflows), newest first: who saved each, through which client, " +
    "its label, and when it was Live. get_workflow with revision reads one, and compare_revisions shows what changed.",
  permission: "read",
  input: {
    workflowId: fields.workflowId,
    search: fields.search.describe("Only the revision of this number, and those whose label holds this text."),
    ...numberPageInput,
  },
  output: pageOutput(item).extend({
    rollbackTo: z.number().nullable().describe("Of the revisions older than the Live one, the last to have been Live."),
  }),
  async handle({ tx, caller }, { workflowId, search, cursor, limit }) {
    const workflow = await findWorkflow(tx, caller, workflowId);
    const { revision, label, createdAt, author } = revisions;
    const rows = await tx
      .select({ revision, label, createdAt, savedBy: author })
      .from(revisions)
      .where(
        and(
          eq(revisions.workspaceId, workflow.workspaceId),
          eq(revisions.workflowId, workflowId),
          search ? or(eq(sql`${revision}::text`, search), holding(label, search)) : undefined,
          cursor ? lt(revision, Number(cursor)) : undefined,
        ),
      )
      .orderBy(desc(revision))
      .limit(limit + 1);
    const periods = await livePeriodsOf(
      tx,
      workflow,
      rows.map((row) => row.revision),
    );
    const items = rows.map(({ createdAt, ...row }) => ({
      ...row,
      live: row.revision === workflow.liveRevision,
      livePeriods: periods.get(row.revision) ?? [],
      savedAt: createdAt.toISOString(),
    }));
    const page = pageOf(caller, items, limit, (last) => String(last.revision));
    return { ...page, rollbackTo: await rollbackTarget(tx, workflow) };
  },
});
