import { sql } from "drizzle-orm";
import { statement } from "@/db/statements";
import { batchInWorkspace, type Statement } from "@/db/workspace";
import { countStatement, type resultOf } from "@/lib/cases/results";
import { nextTurn } from "@/lib/turns";

/** Whoever changes many runs at once takes this turn first, or two of them could each wait for the other's rows. */
export const endingsOf = (workspaceId: string) => `endings ${workspaceId}`;

const shareTurn = statement<{ name: string }>(
  sql`select pg_advisory_xact_lock_shared(hashtextextended(${sql.placeholder("name")}, 0))`,
);

const gathering = new Map<
  string,
  { statements: Statement[]; rows: object[]; committed: ReturnType<typeof batchInWorkspace> }
>();

/** Like `batchInWorkspace`, but all that come before the workspace's next turn share a commit, and its wait for the disk. */
export async function endTogether(workspaceId: string, result: ReturnType<typeof resultOf>, own: Statement[]) {
  let group = gathering.get(workspaceId);
  if (!group) {
    const statements = [shareTurn({ name: endingsOf(workspaceId) })];
    const rows: object[] = [];
    const committed = nextTurn(workspaceId).then(() => {
      gathering.delete(workspaceId);
      return batchInWorkspace(workspaceId, [...statements, countStatement(rows)]);
    });
    gathering.set(workspaceId, (group = { statements, rows, committed }));
  }
  group.rows.push(result.row);
  const end = group.statements.push(result.statement, ...own);
  return (await group.committed).slice(end - own.length, end);
}
