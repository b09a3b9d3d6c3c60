import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { systemDb } from "@/db/client";
import { identities, invitations } from "@/db/schema/accounts";
import { users } from "@/db/schema/tenants";
import * as fields from "@/lib/fields";
import { openInvitations } from "../members/invitations";
import type { Origin } from "../seat";
import { confirmEmail, createUser, lockUser, reclaim, recordForAccount, type Session, sessionOf } from "./users";

export type SsoRefusal = "unverified" | "not-invited" | "other-identity";

const claimsSchema = z.object({
  sub: z.string().min(1).max(255),
  email: fields.email,
  // Some providers send it as text.
  email_verified: z.literal([true, "true"]),
  name: fields.name.optional().catch(undefined),
});

/** The session for someone whom the provider has vouched for. `current` is whoever was signed in at the time. */
export async function signInWithProvider(
  issuer: string,
  claims: unknown,
  origin: Origin,
  current: Session | null,
): Promise<Session | SsoRefusal> {
  const { data } = claimsSchema.safeParse(claims);
  if (!data) return "unverified";
  const { sub: subject, email, name = email.slice(0, email.indexOf("@")) } = data;

  return systemDb().transaction(async (tx) => {
    let user = await lockUser(tx, email);
    const [known] = await tx
      .select({ user: users })
      .from(identities)
      .innerJoin(users, eq(users.id, identities.userId))
      .where(and(eq(identities.issuer, issuer), eq(identities.subject, subject)));
    if (known) return sessionOf(known.user);

    if (!user) {
      if ((await openInvitations(tx, eq(invitations.email, email)).limit(1)).length === 0) return "not-invited";
      user = await createUser(tx, { email, name, emailConfirmed: true, password: null });
    } else if (await tx.$count(identities, and(eq(identities.issuer, issuer), eq(identities.userId, user.id)))) {
      return "other-identity";
    } else if (!user.emailConfirmed) {
      // Someone who holds both the account and the address made the account themselves, and so loses nothing.
      if (current?.userId === user.id && current.sessionVersion === user.sessionVersion) await confirmEmail(tx, user);
      else user = await reclaim(tx, user, origin);
    }
    await tx.insert(identities).values({ issuer, subject, userId: user.id });
    await recordForAccount(tx, user, origin, {
      action: "identities.linked",
      summary: "linked their account to single sign-on",
      after: { issuer, subject },
    });
    return sessionOf(user);
  });
}
