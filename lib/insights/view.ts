import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { resultScopes } from "@/db/schema/results";
import { workflows } from "@/db/schema/workflows";
import { inWorkspace } from "@/db/workspace";
import type { Seat } from "@/lib/access/seat";
import { seesEveryWorkflow } from "@/lib/runs/hidden-calls";
import { findWorkflow, visibleTo } from "@/lib/workflows/find";
import { type Period, periodOf } from "./period";
import { keys, rowsOf } from "./rows";

export interface Question {
  from: string;
  to: string;
  timeZone?: string;
  source?: string;
  workflowId?: string;
  suite?: string;
  browser?: string;
  /** Asks about work in progress instead of the main line. */
  workInProgress?: boolean;
}

/** The results that a question is about, of those that a seat sees. Every query in this folder takes one. */
export interface View extends Period {
  tx: Transaction;
  seat: Seat;
  workflowId: string | undefined;
  workInProgress: boolean;
  /** Whether the view takes in the fine scope that a column names. */
  covers(scopeId: SQL): SQL;
  /** The same for the scope of a test. */
  coversTest(testId: SQL): SQL;
  /** The scopes whose tallies add up to the view. Those of `less` are fine ones, to be taken away. */
  sum: { coarse: boolean; scopes: string[] | undefined; less: string[] };
}

/** For `covers`, on one test's results. The sum keeps the planner off the index by scope, which holds other tests' too. */
export const OWN_SCOPE = sql`scope_id + 0`;

/** For a row of `resultScopes`. */
export const scopeSeenBy = (seat: Seat) => sql`(${resultScopes.workflowId} is null
  or ${resultScopes.workflowId} in (select ${workflows.id} from ${workflows} where ${visibleTo(seat)}))`;

/** Refuses a filter by a workflow that the seat does not see. */
export async function viewOf(tx: Transaction, seat: Seat, question: Partial<Question>) {
  if (question.workflowId) await findWorkflow(tx, seat, question.workflowId, { deleted: true });
  return viewOfSaved(tx, seat, question);
}

/** Reads two halves of an answer at once, each in a transaction of its own. The caller must hold none. */
export async function readInHalves<First, Second>(
  seat: Seat,
  question: Partial<Question>,
  first: (view: View) => Promise<First>,
  second: (view: View) => Promise<Second>,
) {
  const apart = <Half>(read: (view: View) => Promise<Half>) =>
    inWorkspace(seat.workspace.id, async (tx) => read(await viewOf(tx, seat, question)));
  const halves = await Promise.all([apart(first), apart(second)]);
  return { ...halves[0], ...halves[1] };
}

/** For a question that someone else asked. A workflow that the seat does not see has no results in it. */
export async function viewOfSaved(tx: Transaction, seat: Seat, question: Partial<Question>): Promise<View> {
  const { source, workflowId, suite, browser, workInProgress = false } = question;
  const period = periodOf(question, seat.workspace.timeZone);
  // Starting workers or spilling to disk costs as much as a query here. So does row-level
  // security, which only a plain index scan checks once instead of for every row.
  await tx.execute(sql`select set_config('work_mem', '32MB', true),
    set_config('max_parallel_workers_per_gather', '0', true), set_config('enable_seqscan', 'off', true),
    set_config('enable_bitmapscan', 'off', true)`);

  const view = { ...period, tx, seat, workflowId, workInProgress };
  const filters = (["source", "workflowId", "suite", "browser"] as const).flatMap((key) =>
    question[key] === undefined ? [] : eq(resultScopes[key], question[key]),
  );
  if (filters.length === 0 && seesEveryWorkflow(seat))
    return {
      ...view,
      covers: () => sql`true`,
      coversTest: () => sql`true`,
      sum: { coarse: true, scopes: undefined, less: [] },
    };

  const [{ seen = [], hidden = [], coarse = [] } = {}] = await rowsOf<Record<string, string[]>>(
    tx,
    sql`select coalesce(json_agg(id::text) filter (where seen and ${filters.length > 0}), '[]') as seen,
        coalesce(json_agg(id::text) filter (where not seen), '[]') as hidden,
        coalesce(to_json(array_agg(distinct coarse_id)::text[]), '[]') as coarse
      from (select id, coarse_id, ${scopeSeenBy(seat)} as seen from ${resultScopes} where ${and(sql`true`, ...filters)}) as scopes`,
  );
  // `coalesce` keeps the planner from weighing each hidden scope, which takes longer than some of the queries.
  const covers = (id: SQL) =>
    filters.length > 0 ? sql`${id} = any(${keys(seen)})` : sql`coalesce(${id} <> all(${keys(hidden)}), false)`;
  return {
    ...view,
    covers,
    // `is true` makes it one pass over the tests, not a look-up for each row.
    coversTest: (id) => sql`(${id} in (select id from tests where ${covers(sql`scope_id`)})) is true`,
    sum:
      workflowId === undefined && suite === undefined
        ? { coarse: true, scopes: source === undefined && browser === undefined ? undefined : coarse, less: hidden }
        : { coarse: false, scopes: seen, less: [] },
  };
}
