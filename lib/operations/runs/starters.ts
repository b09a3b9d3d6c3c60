// Who started a run, and how. One index serves all four filters, because each further one would slow every run.
import { type SQL, sql, type SQLWrapper } from "drizzle-orm";
import { MAX } from "uuid";

export interface StarterFilter {
  userId?: string;
  kind?: string;
  writeMode?: string;
  connectionId?: string;
}

/** The order of `runs_by_starter`, backwards. */
const KEY = sql`runs.user_id desc, runs.kind desc, runs.mode desc, runs.connection_id desc`;

/** Each combination that has a run: one step through the index each, where DISTINCT would read them all. */
function startersIn(workspaceId: string) {
  const starters = sql`select user_id, kind, mode, connection_id, coalesce(connection_id, ${MAX}) as below
    from runs where workspace_id = ${workspaceId}`;
  return sql`with recursive starter as (
    (${starters} order by ${KEY} limit 1)
    union all
    select next.* from starter, lateral (
      ${starters} and (user_id, kind, mode, connection_id) < (starter.user_id, starter.kind, starter.mode, starter.below)
      order by ${KEY} limit 1) as next)`;
}

/**
 * An array of the IDs of the newest runs that pass `filter`, or undefined where it is empty. `newest` selects the `id`
 * of the first `limit` runs that meet a condition, and the caller's own.
 */
export function newestStartedBy(
  workspaceId: string,
  { userId, kind, writeMode, connectionId }: StarterFilter,
  limit: number,
  newest: (condition: SQL, order: SQL) => SQLWrapper,
) {
  const wanted = Object.entries({ user_id: userId, kind, mode: writeMode, connection_id: connectionId }).flatMap(
    ([column, value]) => (value === undefined ? [] : sql`starter.${sql.identifier(column)} = ${value}`),
  );
  if (wanted.length === 0) return undefined;
  const alike = sql`runs.user_id = starter.user_id and runs.kind = starter.kind and runs.mode = starter.mode`;
  // With `=`, the primary key would give the order too, and the planner would walk it for a starter of few runs.
  const parts = [
    sql`runs.connection_id between starter.connection_id and starter.connection_id`,
    sql`runs.connection_id is null and starter.connection_id is null`,
  ].map((connection) => newest(sql`${alike} and ${connection}`, sql`${KEY}, runs.id desc`));
  return sql`array(${startersIn(workspaceId)}
    select found.id from starter, lateral (${sql.join(parts, sql` union all `)}) as found
    where ${sql.join(wanted, sql` and `)} order by found.id desc limit ${limit})`;
}
