// Who a run acts as: the person or connection that started it, or else its trigger.
import { eq } from "drizzle-orm";
import { NIL } from "uuid";
import type { Transaction } from "@/db/client";
import { workspaces } from "@/db/schema/tenants";
import { type Caller, currentSeat, type Seat, type Workspace } from "@/lib/access/seat";
import type { Run } from "./run";

/** The user ID of every trigger, in runs and in the activity log. */
export const TRIGGER_USER = NIL;

/** A trigger is a member with no connection, so no connection's limit binds it and it outlasts whoever published it. */
export const triggerCaller = (workspace: Workspace, name: string): Caller => ({
  user: { id: TRIGGER_USER, name, email: "" },
  workspace,
  role: "member",
  connection: null,
  door: "trigger",
  address: null,
  client: null,
});

export async function readTriggerCaller(tx: Transaction, workspaceId: string, name: string) {
  const [workspace] = await tx.select().from(workspaces).where(eq(workspaces.id, workspaceId));
  return workspace && triggerCaller(workspace, name);
}

/** Read afresh. Undefined once the person has left or the connection has ended. */
export const starterOf = (tx: Transaction, run: Run): Promise<Seat | undefined> =>
  run.door === "trigger" ? readTriggerCaller(tx, run.workspaceId, run.actor.name) : currentSeat(tx, run);
