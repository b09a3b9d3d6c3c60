// What create_connection and approve_client share: one grant, with a connection in each of its workspaces.
import { v7 as uuid } from "uuid";
import type { z } from "zod";
import type { Transaction } from "@/db/client";
import { connections } from "@/db/schema/connections";
import { enterWorkspace } from "@/db/workspace";
import { defaultDataStoreLevel, requireGrantable } from "@/lib/access/grants";
import { LEVEL_DETAILS } from "@/lib/access/levels";
import { requirePermission } from "@/lib/access/permissions";
import type { Caller, Connection } from "@/lib/access/seat";
import { record } from "@/lib/activity/record";
import { recordRefusal } from "@/lib/activity/refusals";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { visibleAmong } from "@/lib/workflows/find";
import type { Context } from "../define";
import { type connectionSettings, connectionTarget, requireWorkflows, settingsOf } from "./connections";

export const otherTeamIds = fields
  .id("From list_teams.")
  .array()
  .max(LIMITS.workspacesPerConnection - 1)
  .default([])
  .describe("More workspaces for it to reach. Only a signed-in person may pass these.");

type Wanted = Partial<z.output<typeof connectionSettings>> &
  Pick<Connection, "name" | "level" | "kind"> & { clientName?: string; otherTeamIds: string[] };

const action = "connections.created";

function seatsNamed({ caller, seats }: Context, teamIds: string[]) {
  const others = [...new Set(teamIds)].filter((id) => id !== caller.workspace.id);
  if (caller.connection && others.length > 0) {
    throw new Refusal(
      "PERMISSION_DENIED",
      "A connection can make connections only in the workspace that it is calling.",
      "To reach several workspaces, sign in and make it in Your account → MCP.",
    );
  }
  return others.map((id) => {
    const seat = seats.find(({ workspace }) => workspace.id === id);
    if (!seat) throw new Refusal("NOT_FOUND", `You belong to no workspace ${id}.`, "list_teams lists yours.");
    return seat;
  });
}

/** Checks the grant in each workspace, and resolves to what stores it, in all of them or none. */
export async function planGrant(context: Context, tool: string, wanted: Wanted) {
  const { name, level, kind, workflowIds } = wanted;
  const settingsIn = (seat: Caller) => ({
    name,
    level,
    allowSecrets: wanted.allowSecrets ?? false,
    dataStoreData: wanted.dataStoreData ?? defaultDataStoreLevel(seat, level),
    responseBytes: wanted.responseBytes ?? LIMITS.defaultResponseBytes,
    expiresAt: wanted.expiresAt ? new Date(wanted.expiresAt) : null,
  });
  const seats = [context.caller, ...seatsNamed(context, wanted.otherTeamIds)];
  for (const seat of seats) {
    try {
      requirePermission(seat, "connect", tool);
      requireGrantable(seat, settingsIn(seat));
    } catch (error) {
      // `invoke` logs it in the caller's own workspace.
      if (error instanceof Refusal && seat !== context.caller)
        await recordRefusal(seat, { action, tool, attempt: "create a connection" }, error);
      throw error;
    }
  }

  const [grantId, connectionId] = [uuid(), uuid()];
  /** Resolves to the connection in the caller's workspace, and leaves `tx` inside one of the workspaces. */
  async function store(tx: Transaction) {
    const found: string[] = [];
    for (const seat of seats) {
      await enterWorkspace(tx, seat.workspace.id);
      const listed = workflowIds ? await visibleAmong(tx, seat, workflowIds) : null;
      found.push(...(listed ?? []));
      const id = seat === context.caller ? connectionId : uuid();
      const settings = { ...settingsIn(seat), workflowIds: listed };
      const owner = { workspaceId: seat.workspace.id, userId: seat.user.id };
      await tx.insert(connections).values({ ...settings, ...owner, id, grantId, kind, clientName: wanted.clientName });
      await record(tx, seat, {
        action,
        tool,
        summary: `${kind === "oauth" ? "connected" : "created the connection"} “${name}” with ${LEVEL_DETAILS[level].label}`,
        target: connectionTarget(id, name),
        after: { kind, ...settingsOf(settings) },
      });
    }
    requireWorkflows(workflowIds ?? [], found);
    return connectionId;
  }
  return { grantId, store };
}
