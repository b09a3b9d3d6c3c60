import { eq } from "drizzle-orm";
import { z } from "zod";
import { systemDb } from "@/db/client";
import { passwords, users } from "@/db/schema/tenants";
import { changesBetween } from "@/lib/activity/entry";
import * as fields from "@/lib/fields";
import { parseInput } from "@/lib/parse-input";
import type { Origin } from "../seat";
import { endSessions, lockSignedInUser, recordForAccount, type Session, signedInUser } from "./users";

/** Null where the session has ended. */
export async function profileOf(session: Session | null) {
  const user = await signedInUser(systemDb(), session);
  if (!user) return null;
  const hasPassword = (await systemDb().$count(passwords, eq(passwords.userId, user.id))) > 0;
  return { name: user.name, email: user.email, emailConfirmed: user.emailConfirmed, hasPassword };
}

export function updateProfile(input: unknown, origin: Origin, session: Session | null) {
  const { name } = parseInput(z.object({ name: fields.name }), input);
  return systemDb().transaction(async (tx) => {
    const user = await lockSignedInUser(tx, session);
    const changes = changesBetween({ name: user.name }, { name });
    if (changes) {
      await tx.update(users).set({ name }).where(eq(users.id, user.id));
      const summary = `changed their name to “${name}”`;
      await recordForAccount(tx, user, origin, { action: "accounts.updated", summary, ...changes });
    }
    return { name };
  });
}

export function signOutEverywhere(_input: unknown, origin: Origin, session: Session | null) {
  return systemDb().transaction(async (tx) => {
    const user = await endSessions(tx, await lockSignedInUser(tx, session));
    await recordForAccount(tx, user, origin, { action: "sessions.ended", summary: "signed out everywhere" });
    return {};
  });
}
