// A run is counted where that is cheapest, in `run_rollups`. Old counts move to `run_tallies`, where reading is cheapest.
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import { inBatches } from "@/lib/jobs/in-batches";
import { seesEveryWorkflow } from "@/lib/runs/hidden-calls";
import { visibleTo } from "@/lib/workflows/find";
import { bucketsOf, type Period } from "./period";
import { rowsOf } from "./rows";
import { at, within } from "./spans";

const ENDINGS = ["succeeded", "failed", "timeout", "cancelled"] as const;
type Endings = Record<(typeof ENDINGS)[number], number>;

const forEach = (column: (ending: string) => string) => sql.raw(ENDINGS.map(column).join());
const COLUMNS = forEach((ending) => ending);
const OF_ROLLUP = forEach((ending) => `case status when '${ending}' then runs else 0 end as ${ending}`);

const BATCH = 2000;

/** Moves the counts of runs that began over an hour ago, which few runs still add to. */
export function tallyRuns(stopping?: AbortSignal) {
  const statement = sql`
    with moved as (
      delete from run_rollups where ctid = any(array(
        select ctid from run_rollups where bucket < now() - interval '1 hour' limit ${BATCH} for update skip locked))
      returning workspace_id, workflow_id, connection_id, bucket as quarter, kind = 'live' as live, ${OF_ROLLUP})
    insert into run_tallies as tally (workspace_id, subject_id, live, bucket, ${COLUMNS})
    select workspace_id, subject_id, live, bucket, ${forEach((ending) => `sum(${ending})`)}
    from moved, lateral (
      values (workspace_id, quarter), (workflow_id, quarter), (connection_id, date_trunc('month', quarter, 'UTC'))
    ) as subject (subject_id, bucket)
    group by 1, 2, 3, 4 order by 1, 2, 3, 4
    on conflict on constraint run_tallies_key do update
    set ${forEach((ending) => `${ending} = tally.${ending} + excluded.${ending}`)}`;
  // A whole batch can add up to a few tallies, so only writing none shows that all are moved.
  return inBatches([{ statement, full: 1 }], stopping);
}

/** By day, the runs of one workflow or of all that a seat sees. */
export async function countRuns(
  tx: Transaction,
  seat: Seat,
  period: Period,
  { workflowId, live }: { workflowId?: string; live: boolean },
) {
  const idsOf = (condition: SQL | undefined) => sql`any(array(select id from ${workflows} where ${condition}))`;
  const seen = idsOf(and(visibleTo(seat), workflowId ? eq(workflows.id, workflowId) : undefined));
  const tallies = (subject: SQL, sign = "") => sql`
    select bucket, ${forEach((ending) => sign + ending)} from run_tallies
    where subject_id = ${subject} and live = ${live} and ${within(sql`bucket`, period)}`;
  const parts = [
    sql`select bucket, ${OF_ROLLUP} from run_rollups
      where workflow_id = ${seen} and (kind = 'live') = ${live} and ${within(sql`bucket`, period)}`,
  ];
  if (workflowId || seat.connection?.workflowIds) parts.push(tallies(seen));
  else {
    parts.push(tallies(sql`${seat.workspace.id}`));
    if (!seesEveryWorkflow(seat)) parts.push(tallies(idsOf(sql`not ${visibleTo(seat)}`), "-"));
  }
  const { dates, indexOf } = bucketsOf(period);
  const rows = await rowsOf<Endings & { day: number }>(
    tx,
    sql`select ${indexOf(sql`bucket`)} as day, ${forEach((ending) => `sum(${ending})::float8 as ${ending}`)}
      from (${sql.join(parts, sql` union all `)}) as counts group by 1`,
  );
  const byDay = new Map(rows.map(({ day, ...counts }) => [day, counts]));
  return dates.map((date, day) => ({ date, succeeded: 0, failed: 0, timeout: 0, cancelled: 0, ...byDay.get(day) }));
}

/** A subquery of the `connection_id` and `total` of each connection with runs in the month that began at `start`. */
export const runsByConnection = (start: Date) => sql`(
  select connection_id, sum(runs) as total from (
    select connection_id, runs from run_rollups where bucket >= ${at(start)}
    union all
    select subject_id, ${sql.raw(ENDINGS.join(" + "))} from run_tallies
    where subject_id = any(array(select id from connections)) and live in (true, false) and bucket = ${at(start)}
  ) as counts group by 1)`;
