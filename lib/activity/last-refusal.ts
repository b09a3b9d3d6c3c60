import { and, desc, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { activity } from "@/db/schema/activity";
import { connections } from "@/db/schema/connections";

export const refusalSchema = z.object({
  connectionName: z.string(),
  at: z.string(),
  summary: z.string(),
  code: z.string(),
  message: z.string(),
  hint: z.string(),
});

/** The newest refusal that any of these connections met. Each is looked up alone, so that its index answers at once. */
export async function lastRefusalOf(tx: Transaction, workspaceId: string, which: SQL) {
  const newest = tx
    .select({ id: activity.id, at: activity.at, summary: activity.summary, error: activity.error })
    .from(activity)
    .where(and(eq(activity.connectionId, connections.id), eq(activity.outcome, "refused")))
    .orderBy(desc(activity.id))
    .limit(1)
    .as("newest");
  const [row] = await tx
    .select({ connectionName: connections.name, at: newest.at, summary: newest.summary, error: newest.error })
    .from(connections)
    .crossJoinLateral(newest)
    .where(and(eq(connections.workspaceId, workspaceId), which))
    .orderBy(desc(newest.id))
    .limit(1);
  return row?.error
    ? { connectionName: row.connectionName, at: row.at.toISOString(), summary: row.summary, ...row.error }
    : null;
}
