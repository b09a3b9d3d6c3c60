import { eq } from "drizzle-orm";
import { z } from "zod";
import { connections } from "@/db/schema/connections";
import * as fields from "@/lib/fields";
import { defineChange } from "../define";
import { connectionTarget, lockConnection, settingsOf } from "./connections";

export const revokeConnection = defineChange({
  name: "revoke_connection",
  toolset: "admin",
  title: "Revoke a connection",
  description:
    "Ends a connection for good (connectionId from list_connections). Its next call is refused, and its runs in flight make no further call.",
  permission: "disconnect",
  action: "connections.revoked",
  destructive: true,
  input: { connectionId: fields.connectionId },
  output: z.object({ connectionId: z.string(), revokedAt: z.string() }),
  async handle({ tx, caller }, { connectionId }) {
    const connection = await lockConnection(tx, caller, connectionId);
    const revokedAt = connection.revokedAt ?? new Date();
    await tx.update(connections).set({ revokedAt }).where(eq(connections.id, connectionId));
    const { name } = connection;
    return {
      result: { connectionId, revokedAt: revokedAt.toISOString() },
      entry: connection.revokedAt
        ? null
        : {
            summary: `revoked the connection “${name}”`,
            target: connectionTarget(connectionId, name),
            before: settingsOf(connection),
          },
    };
  },
});
