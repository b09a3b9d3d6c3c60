// The invited person's side. Whoever holds a link may be the admin who made it, so a link opens no existing account.
import { and, eq, or, type SQL } from "drizzle-orm";
import { z } from "zod";
import { systemDb, type Transaction } from "@/db/client";
import { invitations } from "@/db/schema/accounts";
import { memberships } from "@/db/schema/tenants";
import { record } from "@/lib/activity/record";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import {
  confirmEmail,
  createUser,
  findUser,
  lockSignedInUser,
  lockUser,
  type Session,
  signedInUser,
  type User,
} from "../accounts/users";
import type { Origin } from "../seat";
import { hashToken } from "../tokens";
import { type Invitation, invitationNamed, openInvitations } from "./invitations";
import { connectionsOf, lockMembers, memberTarget, revokeConnections } from "./membership";

type Open = Awaited<ReturnType<typeof openInvitations>>[number];

const linkedBy = (token: string) =>
  or(eq(invitations.hash, hashToken(token)), eq(invitations.mailedHash, hashToken(token)));

const cameByMail = (invitation: Invitation, token: string) => invitation.mailedHash === hashToken(token);

const present = ({ invitation: { id, email, role }, workspace, inviter }: Open) => ({
  invitationId: id,
  email,
  role,
  workspace: workspace.name,
  inviter,
});

export async function describeInvitation(token: string) {
  const [open] = await openInvitations(systemDb(), linkedBy(token));
  return open ? { ...present(open), hasAccount: Boolean(await findUser(systemDb(), open.invitation.email)) } : null;
}

/** Only the confirmed owner of an address sees, and can accept, its invitations without their links. */
export async function invitationsFor(session: Session | null) {
  const user = await signedInUser(systemDb(), session);
  if (!user?.emailConfirmed) return [];
  const open = await openInvitations(systemDb(), eq(invitations.email, user.email)).limit(LIMITS.workspacesPerPerson);
  return open.map(present);
}

async function requireOpen(tx: Transaction, which: SQL | undefined) {
  const [open] = await openInvitations(tx, which);
  if (open) return open;
  throw new Refusal(
    "NOT_FOUND",
    "This invitation has been used, revoked or has expired.",
    "Ask an admin for a new one.",
  );
}

async function join(tx: Transaction, user: User, found: Invitation, origin: Origin) {
  const which = invitationNamed(found.workspaceId, found.id);
  await lockMembers(tx, found.workspaceId);
  const { invitation, workspace, inviter } = await requireOpen(tx, which);
  const { role } = invitation;
  await tx.delete(invitations).where(which);
  await tx.insert(memberships).values({ workspaceId: workspace.id, userId: user.id, role });
  // A connection that was being made at the very moment of an earlier removal has escaped that removal.
  await revokeConnections(tx, connectionsOf(workspace.id, user.id));
  await record(
    tx,
    { user, workspace, role, connection: null, ...origin },
    {
      action: "members.joined",
      tool: null,
      summary: `joined as ${role}, invited by ${inviter.name}`,
      target: memberTarget({ userId: user.id, name: user.name }),
      before: { role: null },
      after: { email: user.email, role, invitedBy: inviter.email },
    },
  );
  return { teamId: workspace.id, email: user.email };
}

const choice = z.union([z.object({ token: z.string() }), z.object({ invitationId: fields.id("") })]);

export function acceptInvitation(input: unknown, origin: Origin, session: Session | null) {
  const chosen = parseInput(choice, input);
  return systemDb().transaction(async (tx) => {
    const user = await lockSignedInUser(tx, session);
    const { invitation } = await requireOpen(
      tx,
      "token" in chosen
        ? linkedBy(chosen.token)
        : and(eq(invitations.id, chosen.invitationId), eq(invitations.email, user.emailConfirmed ? user.email : "")),
    );
    if (invitation.email !== user.email) {
      throw new Refusal(
        "PERMISSION_DENIED",
        `This invitation is for ${invitation.email}, and you are signed in as ${user.email}.`,
        "Sign out, then open the link again.",
      );
    }
    if ("token" in chosen && cameByMail(invitation, chosen.token)) await confirmEmail(tx, user);
    return join(tx, user, invitation, origin);
  });
}

const newcomer = z.object({ token: z.string(), name: fields.name, password: fields.password });

export function acceptWithNewAccount(input: unknown, origin: Origin) {
  const { token, ...person } = parseInput(newcomer, input);
  return systemDb().transaction(async (tx) => {
    const { invitation } = await requireOpen(tx, linkedBy(token));
    const { email } = invitation;
    if (await lockUser(tx, email))
      throw new Refusal("PERMISSION_DENIED", `${email} has an account already.`, "Sign in to accept the invitation.");
    const user = await createUser(tx, { ...person, email, emailConfirmed: cameByMail(invitation, token) });
    return join(tx, user, invitation, origin);
  });
}
