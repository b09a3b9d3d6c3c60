import { and, eq, gt, sql } from "drizzle-orm";
import { z } from "zod";
import { systemDb } from "@/db/client";
import { identities, passwordResets } from "@/db/schema/accounts";
import { users } from "@/db/schema/tenants";
import { config, linkTo } from "@/lib/config";
import { sendMail } from "@/lib/effects/mail";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { log } from "@/lib/log";
import { parseInput } from "@/lib/parse-input";
import type { Origin } from "../seat";
import { hashToken, randomToken } from "../tokens";
import { guessesAt } from "./passwords";
import { networkOf, restore, secondsToWait, spend } from "../throttle";
import { findUser, lockUser, type Reader, reclaim, recordForAccount, replacePassword } from "./users";

export async function createResetLink(userId: string) {
  const token = randomToken("grp");
  const expiresAt = sql`now() + make_interval(mins => ${LIMITS.resetLinkMinutes})`;
  await systemDb()
    .insert(passwordResets)
    .values({ hash: hashToken(token), userId, expiresAt });
  return linkTo(`/reset-password?token=${token}`);
}

async function mailResetLink(email: string) {
  const user = await findUser(systemDb(), email);
  if (!user || (await secondsToWait({ key: `resets for ${email}`, most: LIMITS.resetMailsPerHour, minutes: 60 })))
    return;
  await sendMail({
    to: email,
    subject: "Reset your Greenroom password",
    paragraphs: [
      `Choose a new password with this link. It works once, within ${LIMITS.resetLinkMinutes} minutes.`,
      await createResetLink(user.id),
      "If you did not ask for this, ignore it: your password stays as it is.",
    ],
  });
}

export async function requestReset(input: unknown, origin: Origin) {
  const { email } = parseInput(z.object({ email: fields.email }), input);
  if (!config().mail) {
    throw new Refusal(
      "PERMISSION_DENIED",
      "This server sends no email.",
      "Ask whoever runs it for a link from greenroom reset-password.",
    );
  }
  await spend(
    { key: `resets from ${networkOf(origin.address)}`, most: LIMITS.resetRequestsPerAddress, minutes: 60 },
    `Too many reset links have been asked for from your network. The limit is ${LIMITS.resetRequestsPerAddress} an hour.`,
  );
  // Not awaited, so that neither the answer nor its timing tells who has an account.
  mailResetLink(email).catch((error: unknown) => log.error({ err: error }, "A reset link could not be made."));
  return { email };
}

/** Whose password this link resets. Undefined once it is used or too old. */
export async function resetLinkOwner(token: string, tx: Reader = systemDb()) {
  const [owner] = await tx
    .select({ email: users.email, emailConfirmed: users.emailConfirmed })
    .from(passwordResets)
    .innerJoin(users, eq(users.id, passwordResets.userId))
    .where(and(eq(passwordResets.hash, hashToken(token)), gt(passwordResets.expiresAt, sql`now()`)));
  return owner;
}

export function resetPassword(input: unknown, origin: Origin) {
  const { token, password } = parseInput(z.object({ token: z.string(), password: fields.password }), input);
  return systemDb().transaction(async (tx) => {
    const owner = await resetLinkOwner(token, tx);
    const user = owner && (await lockUser(tx, owner.email));
    if (!user || !(await resetLinkOwner(token, tx)))
      throw new Refusal("NOT_FOUND", "This link has been used, or has expired.", "Ask for a new one.");
    if (!user.emailConfirmed) await reclaim(tx, user, origin);
    await replacePassword(tx, user, password);
    // The way back for someone whom their provider now knows by another subject.
    await tx.delete(identities).where(eq(identities.userId, user.id));
    await restore(tx, guessesAt(user.email));
    await recordForAccount(tx, user, origin, { action: "passwords.reset", summary: "reset their password" });
    return { email: user.email };
  });
}
