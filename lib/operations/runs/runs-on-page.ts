// Finds a page of runs in a few steps whatever its filters, with few indexes, because each of those slows every run.
import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import { MAX } from "uuid";
import type { Transaction } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import type { Seat } from "@/lib/access/seat";
import { ownWorkflow } from "@/lib/runs/run";
import { visibleTo } from "@/lib/workflows/find";
import { inPeriod, matching, olderThan } from "../paging";

type Filter = "workflowId" | "status" | "userId" | "kind" | "writeMode" | "connectionId" | "cursor" | "from" | "to";
type Wanted = Partial<Record<Filter, string>> & { limit: number };

/** So many runs are read sooner than they are found among a million others. */
const FEW = 5000;

/** The order of `runs_by_starter`, backwards. A starter is one mix of these four. */
const STARTER = sql`runs.user_id desc, runs.kind desc, runs.mode desc, runs.connection_id desc`;

/** Each starter that has a run: one step through the index each, where DISTINCT would read them all. */
function startersIn(workspaceId: string) {
  const starters = sql`select user_id, kind, mode, connection_id, coalesce(connection_id, ${MAX}) as below
    from runs where workspace_id = ${workspaceId}`;
  return sql`with recursive starter as (
    (${starters} order by ${STARTER} limit 1)
    union all
    select next.* from starter, lateral (
      ${starters} and (user_id, kind, mode, connection_id) < (starter.user_id, starter.kind, starter.mode, starter.below)
      order by ${STARTER} limit 1) as next)`;
}

/** For a row of `runs` or of `starter`. Undefined where no filter is about who started a run, or how. */
const startedAs = (table: string, { userId, kind, writeMode, connectionId }: Wanted) =>
  and(
    ...Object.entries({ user_id: userId, kind, mode: writeMode, connection_id: connectionId }).map(([column, value]) =>
      value === undefined ? undefined : sql`${sql.identifier(table)}.${sql.identifier(column)} = ${value}`,
    ),
  );

const among = (ids: SQL) => sql`${runs.id} = any(array(${ids}))`;

/** A condition on runs joined to their workflows. The newest `limit` that meet it are the page. */
export async function runsOnPage(tx: Transaction, seat: Seat, wanted: Wanted) {
  const { workflowId, limit } = wanted;
  const inRange = and(olderThan(runs.id, wanted.cursor), ...inPeriod(runs.id, wanted));
  const listed = and(
    eq(runs.workspaceId, seat.workspace.id),
    visibleTo(seat),
    matching(runs.workflowId, workflowId),
    matching(runs.status, wanted.status),
    inRange,
  );
  const starter = startedAs("starter", wanted);
  if (workflowId && !starter) return listed;

  const workflowIds = workflowId ? [workflowId] : seat.connection?.workflowIds;
  if (workflowIds) {
    const theirs = sql`select id from ${runs} where ${and(inArray(runs.workflowId, workflowIds), inRange)}`;
    const beyond = await tx.execute(sql`${theirs} offset ${FEW} limit 1`);
    if (beyond.length === 0) return and(among(theirs), listed, startedAs("runs", wanted));
  }
  if (!starter) return listed;

  // With `=`, the primary key would give the order too, and the planner would walk it for a starter of few runs.
  const newest = [
    sql`runs.connection_id between starter.connection_id and starter.connection_id`,
    sql`runs.connection_id is null and starter.connection_id is null`,
  ].map(
    (connection) => sql`(
      select runs.id from ${runs} join ${workflows} on ${ownWorkflow}
      where (runs.user_id, runs.kind, runs.mode) = (starter.user_id, starter.kind, starter.mode) and ${connection} and ${listed}
      order by ${STARTER}, runs.id desc limit ${limit})`,
  );
  return among(sql`${startersIn(seat.workspace.id)}
    select found.id from starter, lateral (${sql.join(newest, sql` union all `)}) as found
    where ${starter} order by found.id desc limit ${limit}`);
}
