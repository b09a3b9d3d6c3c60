import { eq } from "drizzle-orm";
import { z } from "zod";
import { connections } from "@/db/schema/connections";
import { requireChangeable } from "@/lib/access/grants";
import { changesBetween } from "@/lib/activity/entry";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { visibleAmong } from "@/lib/workflows/find";
import { defineChange } from "../define";
import { connectionSettings, connectionTarget, lockConnection, requireWorkflows, settingsOf } from "./connections";

export const updateConnection = defineChange({
  name: "update_connection",
  toolset: "admin",
  title: "Change a connection",
  description:
    "Changes a connection's permissions (connectionId from list_connections). What is not passed stays. The change holds from its next call.",
  permission: "connect",
  action: "connections.updated",
  input: { connectionId: fields.connectionId, ...connectionSettings.partial().shape },
  output: z.object({ connectionId: z.string(), ...connectionSettings.shape }),
  async handle({ tx, caller }, { connectionId, expiresAt, ...input }) {
    const old = await lockConnection(tx, caller, connectionId);
    if (old.revokedAt)
      throw new Refusal(
        "INVALID_INPUT",
        `“${old.name}” has been revoked, so it cannot be changed.`,
        "Create a new connection.",
      );
    const next = {
      ...old,
      ...connectionSettings.partial().parse(input),
      expiresAt: expiresAt === undefined ? old.expiresAt : expiresAt ? new Date(expiresAt) : null,
    };
    if (next.kind === "oauth" && next.level === "admin") {
      throw new Refusal(
        "INVALID_INPUT",
        "level: An OAuth connection cannot have the level Admin.",
        "Make a token or an API key with that level instead.",
      );
    }
    requireChangeable(caller, old, next);
    if (input.workflowIds) requireWorkflows(input.workflowIds, await visibleAmong(tx, caller, input.workflowIds));
    const changes = changesBetween(settingsOf(old), settingsOf(next));
    if (changes) await tx.update(connections).set(next).where(eq(connections.id, connectionId));
    return {
      result: { connectionId, ...settingsOf(next) },
      entry: changes
        ? {
            summary: `changed the connection “${next.name}”`,
            target: connectionTarget(connectionId, next.name),
            ...changes,
          }
        : null,
    };
  },
});
