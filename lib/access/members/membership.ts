// The rules that every change to a workspace's members obeys.
import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { invitations } from "@/db/schema/accounts";
import { connections } from "@/db/schema/connections";
import { memberships, users } from "@/db/schema/tenants";
import { takeTurn } from "@/db/workspace";
import { notFound, Refusal } from "@/lib/errors";
import { isAdmin, type Role } from "../levels";
import { type Permission, requirePermission } from "../permissions";
import { currentSeat, type Seat } from "../seat";

export interface Member {
  userId: string;
  name: string;
  email: string;
  role: Role;
}

export const memberColumns = { userId: users.id, name: users.name, email: users.email, role: memberships.role };

export const memberTarget = ({ userId, name }: Pick<Member, "userId" | "name">) => ({
  type: "member",
  id: userId,
  name,
});

export const lockMembers = (tx: Transaction, workspaceId: string) => takeTurn(tx, `members ${workspaceId}`);

/** The caller's seat as it stands now: a call that waited may have lost the right that it came with. */
export async function recheckSeat(tx: Transaction, { workspace, user, connection }: Seat, permission: Permission) {
  const ids = { workspaceId: workspace.id, userId: user.id, connectionId: connection?.id ?? null };
  const seat = await currentSeat(tx, ids);
  if (!seat) throw new Refusal("PERMISSION_DENIED", "Your access to this workspace has just ended.", "Ask an admin.");
  requirePermission(seat, permission, "This");
  return seat;
}

/** Changes to members take turns, so that two owners cannot remove each other at once. */
export async function takeMembersTurn(tx: Transaction, caller: Seat, permission: Permission) {
  await lockMembers(tx, caller.workspace.id);
  return recheckSeat(tx, caller, permission);
}

const membershipOf = (workspaceId: string, userId: string) =>
  and(eq(memberships.workspaceId, workspaceId), eq(memberships.userId, userId));

export async function findMember(tx: Transaction, workspaceId: string, which: SQL): Promise<Member | undefined> {
  const [member] = await tx
    .select(memberColumns)
    .from(memberships)
    .innerJoin(users, eq(users.id, memberships.userId))
    .where(and(eq(memberships.workspaceId, workspaceId), which));
  return member;
}

export async function requireMember(tx: Transaction, { workspace }: Seat, userId: string) {
  const member = await findMember(tx, workspace.id, eq(users.id, userId));
  if (!member) throw notFound("member", userId, "list_members");
  return member;
}

export async function revokeConnections(tx: Transaction, which: SQL | undefined) {
  const revoked = await tx
    .update(connections)
    .set({ revokedAt: sql`now()` })
    .where(and(which, isNull(connections.revokedAt)))
    .returning({ id: connections.id });
  return revoked.length;
}

export const connectionsOf = (workspaceId: string, userId: string) =>
  and(eq(connections.workspaceId, workspaceId), eq(connections.userId, userId));

/** Gives a member another role, or with null removes them. `seat` comes from `takeMembersTurn`. */
export async function setRole(tx: Transaction, seat: Seat, { userId, role: was }: Member, role: Role | null) {
  const workspaceId = seat.workspace.id;
  if (was === "owner" || role === "owner") requirePermission(seat, "own", "Making, changing or removing an owner");
  if (role) await tx.update(memberships).set({ role }).where(membershipOf(workspaceId, userId));
  else await tx.delete(memberships).where(membershipOf(workspaceId, userId));

  if (was === "owner" && !(await findMember(tx, workspaceId, eq(memberships.role, "owner")))) {
    throw new Refusal(
      "INVALID_INPUT",
      "A workspace must keep an owner, and you are its only one.",
      "Transfer it to someone else first, or delete it.",
    );
  }
  // Deleted and revoked rather than left dormant, so that nothing wakes up should the person come back.
  if (!role || !isAdmin(role))
    await tx
      .delete(invitations)
      .where(and(eq(invitations.workspaceId, workspaceId), eq(invitations.inviterId, userId)));
  return { revokedConnections: role ? 0 : await revokeConnections(tx, connectionsOf(workspaceId, userId)) };
}
