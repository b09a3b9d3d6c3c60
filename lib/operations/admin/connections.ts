// What the connection operations share.
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Transaction } from "@/db/client";
import { connections } from "@/db/schema/connections";
import { DATA_STORE_LEVELS, isAdmin, LEVELS } from "@/lib/access/levels";
import type { Connection, Seat } from "@/lib/access/seat";
import { notFound } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { workflowNotFound } from "@/lib/workflows/find";

export const connectionSettings = z.object({
  name: fields.name.describe("What people will know it by, such as the client and the machine."),
  level: z.enum(LEVELS),
  allowSecrets: z.boolean().describe("Allow tests to use workspace secrets."),
  dataStoreData: z.enum(DATA_STORE_LEVELS).describe("What its tests may do in Data Stores."),
  workflowIds: z.array(fields.workflowId).max(1000).nullable().describe("The only workflows that it sees. Null: all."),
  responseBytes: z.int().min(8192).max(LIMITS.traceBytes).describe("The largest answer that it gets over MCP."),
  expiresAt: fields.timestamp
    .refine((time) => Date.parse(time) > Date.now(), "Expected a time in the future")
    .nullable(),
});

export const settingsOf = (connection: Pick<Connection, keyof typeof connectionSettings.shape>) => ({
  name: connection.name,
  level: connection.level,
  allowSecrets: connection.allowSecrets,
  dataStoreData: connection.dataStoreData,
  workflowIds: connection.workflowIds,
  responseBytes: connection.responseBytes,
  expiresAt: connection.expiresAt?.toISOString() ?? null,
});

/** An admin governs everyone's connections, and anyone else their own. */
export const governedBy = ({ workspace, role, user }: Seat) =>
  and(eq(connections.workspaceId, workspace.id), isAdmin(role) ? undefined : eq(connections.userId, user.id));

export async function lockConnection(tx: Transaction, seat: Seat, connectionId: string) {
  const [connection] = await tx
    .select()
    .from(connections)
    .where(and(governedBy(seat), eq(connections.id, connectionId)))
    .for("no key update");
  if (!connection) throw notFound("connection", connectionId, "list_connections");
  return connection;
}

export function requireWorkflows(workflowIds: string[], visible: string[]) {
  const known = new Set(visible);
  const missing = workflowIds.find((id) => !known.has(id));
  if (missing) throw workflowNotFound(missing);
}

export const connectionTarget = (id: string, name: string) => ({ type: "connection", id, name });
