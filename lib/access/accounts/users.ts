import { randomUUID } from "node:crypto";
import { hash } from "@node-rs/argon2";
import { and, eq, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { invitations, passwordResets } from "@/db/schema/accounts";
import { connections } from "@/db/schema/connections";
import { memberships, passwords, users, workspaces } from "@/db/schema/tenants";
import { takeTurn } from "@/db/workspace";
import type { Entry } from "@/lib/activity/entry";
import { record } from "@/lib/activity/record";
import { Refusal } from "@/lib/errors";
import { revokeConnections } from "../members/membership";
import type { Origin } from "../seat";

export type User = typeof users.$inferSelect;
export type Reader = Pick<Transaction, "select">;

/** What a session's cookie holds. */
export interface Session {
  userId: string;
  sessionVersion: number;
}

export const sessionOf = ({ id, sessionVersion }: User): Session => ({ userId: id, sessionVersion });

export const hashPassword = (password: string) => hash(password.normalize());

export async function findUser(tx: Reader, email: string) {
  const [user] = await tx.select().from(users).where(eq(users.email, email));
  return user;
}

/** Changes to an address's account take turns, from before it exists. */
export async function lockUser(tx: Transaction, email: string) {
  await takeTurn(tx, `account ${email}`);
  return findUser(tx, email);
}

export async function signedInUser(tx: Reader, session: Session | null) {
  if (!session) return undefined;
  const [user] = await tx
    .select()
    .from(users)
    .where(and(eq(users.id, session.userId), eq(users.sessionVersion, session.sessionVersion)));
  return user;
}

export async function requireUser(tx: Reader, session: Session | null) {
  const user = await signedInUser(tx, session);
  if (!user) throw new Refusal("UNAUTHENTICATED", "You are signed out.", "Sign in again.");
  return user;
}

/** The session is checked again under the lock, so that a change cannot slip in behind the session's end. */
export async function lockSignedInUser(tx: Transaction, session: Session | null) {
  await lockUser(tx, (await requireUser(tx, session)).email);
  return requireUser(tx, session);
}

export async function createUser(
  tx: Transaction,
  { password, ...person }: Pick<User, "email" | "name" | "emailConfirmed"> & { password: string | null },
): Promise<User> {
  const user = { id: randomUUID(), sessionVersion: 1, createdAt: new Date(), ...person };
  await tx.insert(users).values(user);
  if (password) await tx.insert(passwords).values({ userId: user.id, hash: await hashPassword(password) });
  return user;
}

export async function endSessions(tx: Transaction, user: User) {
  await tx
    .update(users)
    .set({ sessionVersion: sql`${users.sessionVersion} + 1` })
    .where(eq(users.id, user.id));
  return { ...user, sessionVersion: user.sessionVersion + 1 };
}

/** Null leaves the account with no password. Either way, every session and reset link ends. */
export async function replacePassword(tx: Transaction, user: User, password: string | null) {
  await tx.delete(passwords).where(eq(passwords.userId, user.id));
  await tx.delete(passwordResets).where(eq(passwordResets.userId, user.id));
  if (password) await tx.insert(passwords).values({ userId: user.id, hash: await hashPassword(password) });
  return endSessions(tx, user);
}

export const confirmEmail = (tx: Transaction, user: User) =>
  tx.update(users).set({ emailConfirmed: true }).where(eq(users.id, user.id));

/**
 * Hands an unconfirmed account to the person who has just shown that its address is theirs. Someone else may have made
 * it, so every way in that existed before is closed.
 */
export async function reclaim(tx: Transaction, user: User, origin: Origin) {
  await confirmEmail(tx, user);
  await revokeConnections(tx, eq(connections.userId, user.id));
  await tx.delete(invitations).where(eq(invitations.inviterId, user.id));
  await recordForAccount(tx, user, origin, {
    action: "accounts.confirmed",
    summary: "confirmed their address, which ended their earlier password, sessions, connections and invitations",
    before: { emailConfirmed: false },
    after: { emailConfirmed: true },
  });
  return replacePassword(tx, user, null);
}

/** An account belongs to no one workspace, so each of the person's workspaces gets the entry. */
export async function recordForAccount(tx: Transaction, user: User, origin: Origin, entry: Omit<Entry, "tool">) {
  const seats = await tx
    .select({ workspace: workspaces, role: memberships.role })
    .from(memberships)
    .innerJoin(workspaces, eq(workspaces.id, memberships.workspaceId))
    .where(eq(memberships.userId, user.id));
  const target = { type: "member", id: user.id, name: user.name };
  for (const seat of seats)
    await record(tx, { ...seat, user, connection: null, ...origin }, { ...entry, tool: null, target });
}
