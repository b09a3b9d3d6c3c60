import { sql } from "drizzle-orm";
import { z } from "zod";
import { may } from "@/lib/access/permissions";
import { type Actor, actorSchema } from "@/lib/activity/entry";
import { visibleTo } from "@/lib/workflows/find";
import { bucketsOf, type Interval } from "./period";
import { iso, type Ranking, rankedCount, rankingOf, type Slice } from "./rows";
import { within } from "./spans";
import type { View } from "./view";

export const markSchema = z.object({
  date: z.string().describe("The date of its bucket in get_test_trends."),
  kind: z.enum(["revision", "publish", "safeguards"]),
  count: z
    .number()
    .describe("Those of one kind, bucket and workflow make one mark. The other fields are the last one's."),
  at: z.string(),
  workflowId: z.string().nullable(),
  workflowName: z.string().nullable(),
  revision: z.number().nullable(),
  detail: z
    .string()
    .nullable()
    .describe("A revision's label, how a publish met the gate, or what was done to the safeguards."),
  by: actorSchema.nullable().describe("Only admins are told who changed the safeguards, and how."),
});
export type Mark = z.infer<typeof markSchema>;

/** What was changed in the period, newest first. */
export async function readMarks(view: View, interval: Interval, slice: Slice): Promise<Ranking<Mark>> {
  const { tx, seat, workflowId } = view;
  const { dates, indexOf } = bucketsOf(view, interval);
  const isAdmin = may(seat, "administer");
  const ofWorkflows = sql`join workflows on workflows.id = workflow_id
    where ${visibleTo(seat)} and ${within(sql`made.created_at`, view)} and ${workflowId ? sql`workflow_id = ${workflowId}` : sql`true`}`;
  const { count, items } = await rankingOf<Omit<Mark, "date" | "by"> & { index: number; by: string | null }>(
    tx,
    sql`select index, kind, count, ${iso(sql`at`)} as at, workflow_id as "workflowId", name as "workflowName", revision, detail,
        "by", ${rankedCount}
      from (
        select *, (count(*) over mark)::int as count, row_number() over (mark order by at desc, revision desc) as place from (
          select *, ${indexOf(sql`at`)} as index from (
            select 'revision' as kind, made.created_at as at, workflow_id, name, made.revision, label as detail, author as "by"
            from revisions as made ${ofWorkflows}
            union all
            select 'publish', made.created_at, workflow_id, name, made.revision, verdict, actor
            from publications as made ${ofWorkflows}
            union all
            select 'safeguards', at, null, null, null,
              case when ${isAdmin} then summary::json #>> '{}' end, case when ${isAdmin} then actor end
            from activity where action in ('safeguards.updated', 'safeguards.stopped', 'safeguards.resumed')
              and outcome = 'ok' and ${within(sql`at`, view)}
          ) as change
        ) as change window mark as (partition by index, kind, workflow_id)
      ) as change where place = 1 order by change.at desc, kind, workflow_id`,
    slice,
  );
  return {
    count,
    items: items.map(({ index, by, ...mark }) => ({
      date: dates[index] ?? view.from,
      ...mark,
      by: by === null ? null : (JSON.parse(by) as Actor),
    })),
  };
}
