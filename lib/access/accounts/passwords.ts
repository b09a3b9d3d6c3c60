import { randomUUID } from "node:crypto";
import { verify } from "@node-rs/argon2";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { systemDb } from "@/db/client";
import { passwords, users } from "@/db/schema/tenants";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { parseInput } from "@/lib/parse-input";
import type { Origin } from "../seat";
import { type Allowance, networkOf, refund, restore, spend } from "../throttle";
import {
  hashPassword,
  lockSignedInUser,
  recordForAccount,
  replacePassword,
  requireUser,
  type Session,
  sessionOf,
} from "./users";

const minutes = LIMITS.guessMinutes;

export const guessesAt = (email: string) => ({ key: `guesses at ${email}`, most: LIMITS.guessesPerAccount, minutes });

const spendGuess = (allowance: Allowance, where: string) =>
  spend(allowance, `Too many wrong passwords ${where}. The limit is ${allowance.most} in ${minutes} minutes.`);

let decoy: Promise<string> | undefined;

/** A guess is counted before it is checked, and given back if it was right. Unknown addresses count like known ones. */
async function guess(email: string, password: string, origin: Origin) {
  const fromHere = { key: `guesses from ${networkOf(origin.address)}`, most: LIMITS.guessesPerAddress, minutes };
  await spendGuess(fromHere, "have come from your network");
  await spendGuess(guessesAt(email), "have been tried for this account");
  const [found] = await systemDb()
    .select({ user: users, hash: passwords.hash })
    .from(users)
    .innerJoin(passwords, eq(passwords.userId, users.id))
    .where(eq(users.email, email));
  // An unknown address takes as long as a known one, so the time does not tell who has an account.
  const matches = await verify(found?.hash ?? (await (decoy ??= hashPassword(randomUUID()))), password.normalize());
  if (!found || !matches) return undefined;
  await Promise.all([refund(fromHere), restore(systemDb(), guessesAt(email))]);
  return found.user;
}

const typedPassword = z.string().max(1024);
const credentials = z.object({ email: fields.email, password: typedPassword });

export async function checkPassword(input: unknown, origin: Origin): Promise<Session> {
  const { data } = credentials.safeParse(input);
  const user = data && (await guess(data.email, data.password, origin));
  if (!user) throw new Refusal("UNAUTHENTICATED", "That email and password do not match.", "Check both and try again.");
  return sessionOf(user);
}

const change = z.object({ currentPassword: typedPassword, password: fields.password });

/** Ends every session, this one too: the caller signs in again with the new password. */
export async function changePassword(input: unknown, origin: Origin, session: Session | null) {
  const { currentPassword, password } = parseInput(change, input);
  const { email } = await requireUser(systemDb(), session);
  if (!(await guess(email, currentPassword, origin)))
    throw new Refusal("INVALID_INPUT", "currentPassword: That is not your current password.", "Type it again.");
  await systemDb().transaction(async (tx) => {
    const user = await replacePassword(tx, await lockSignedInUser(tx, session), password);
    await recordForAccount(tx, user, origin, { action: "passwords.changed", summary: "changed their password" });
  });
  return { email };
}
