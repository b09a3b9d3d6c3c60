import { and, desc, eq, gt, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { invitations } from "@/db/schema/accounts";
import { connections } from "@/db/schema/connections";
import { memberships, users, workspaces } from "@/db/schema/tenants";
import { isAdmin, ROLES } from "../levels";
import { connectionIsOpen } from "../seat";

export type Invitation = typeof invitations.$inferSelect;

const inviterMayInvite = and(
  inArray(memberships.role, ROLES.filter(isAdmin)),
  or(
    isNull(invitations.connectionId),
    // Revoking a leaked Admin token also ends the invitations that were made with it.
    and(eq(connections.level, "admin"), connectionIsOpen),
  ),
);

/** The invitations that can be accepted now, newest first. */
export const openInvitations = (tx: Pick<Transaction, "select">, which: SQL | undefined) =>
  tx
    .select({ invitation: invitations, workspace: workspaces, inviter: { name: users.name, email: users.email } })
    .from(invitations)
    .innerJoin(workspaces, eq(workspaces.id, invitations.workspaceId))
    .innerJoin(users, eq(users.id, invitations.inviterId))
    .innerJoin(memberships, and(eq(memberships.workspaceId, workspaces.id), eq(memberships.userId, users.id)))
    .leftJoin(
      connections,
      and(eq(connections.workspaceId, workspaces.id), eq(connections.id, invitations.connectionId)),
    )
    .where(and(which, gt(invitations.expiresAt, sql`now()`), inviterMayInvite))
    .orderBy(desc(invitations.id));

export const invitationNamed = (workspaceId: string, id: string) =>
  and(eq(invitations.workspaceId, workspaceId), eq(invitations.id, id));

export const invitationTarget = ({ id, email }: Pick<Invitation, "id" | "email">) => ({
  type: "invitation",
  id,
  name: email,
});
