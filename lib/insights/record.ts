import { eq, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { workspaces } from "@/db/schema/tenants";
import type { Caller } from "@/lib/access/seat";
import { type Actor, actorOf } from "@/lib/activity/entry";
import { type NewResult, rowMaker } from "./result-row";

export type { NewResult };

const USUAL_MAIN_BRANCHES = ["main", "master"];

/** CI systems give a branch with and without these. */
const shortBranch = (branch: string) => branch.replace(/^(?:refs\/heads|(?:refs\/remotes\/)?origin)\//, "");

/**
 * Stores results of any kind, in any order, with all that the charts read. `tx` must have entered the workspace.
 * Other writers of the same sources wait from here until it ends, so call this once, and late.
 */
export async function recordResults(
  tx: Transaction,
  by: Caller | { workspaceId: string; actor: Actor },
  results: NewResult[],
) {
  const { workspaceId, actor } = "actor" in by ? by : { workspaceId: by.workspace.id, actor: actorOf(by) };
  const [{ mainBranch } = {}] = await tx
    .select({ mainBranch: workspaces.mainBranch })
    .from(workspaces)
    .where(eq(workspaces.id, workspaceId));
  const main = mainBranch ? [shortBranch(mainBranch)] : USUAL_MAIN_BRANCHES;
  const rowOf = rowMaker(workspaceId, actor);
  const rows = results.map((result) =>
    rowOf(result, result.workInProgress ?? (!!result.branch && !main.includes(shortBranch(result.branch)))),
  );
  await tx.execute(
    sql`select record_results(array(select r from json_populate_recordset(null::new_result, ${JSON.stringify(rows)}::text::json) r))`,
  );
}
