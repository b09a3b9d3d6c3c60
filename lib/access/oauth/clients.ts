import { and, desc, eq, gt, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import { systemDb, type Transaction } from "@/db/client";
import { oauthClients } from "@/db/schema/oauth";
import { explainIssues, parsePlainly } from "@/lib/explain-issues";
import * as fields from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { networkOf, throttle } from "../throttle";
import { hashToken, randomToken } from "../tokens";
import { oauthError } from "./errors";
import { AUTH_METHODS, GRANT_TYPES } from "./metadata";
import { isSafeRedirect } from "./redirects";

export type Client = Pick<typeof oauthClients.$inferSelect, "id" | "name" | "redirectUris">;

export const secondsFromNow = (seconds: number) => new Date(Date.now() + seconds * 1000);

/** What Greenroom reads of a client's metadata (RFC 7591). */
export const clientMetadata = z.object({
  // Invisible and direction marks could make one name look like another.
  client_name: z
    .string()
    .nullish()
    .transform((name) => name?.replace(/\p{Cf}/gu, "").trim() || "Unnamed client")
    .pipe(fields.name),
  redirect_uris: z
    .array(
      z
        .string()
        .max(LIMITS.oauthAddressChars)
        .refine(isSafeRedirect, "Expected https, http on localhost, or an app's own scheme, with no fragment"),
    )
    .min(1)
    .max(LIMITS.oauthRedirects),
});

const registration = clientMetadata.extend({ token_endpoint_auth_method: z.enum(AUTH_METHODS).nullish() });

export async function registerClient(metadata: unknown, address: string | null) {
  const db = systemDb();
  await throttle(db, "registrations", networkOf(address), LIMITS.oauthRegistrationsPerMinute);
  const { data, error } = parsePlainly(registration, metadata);
  if (error) {
    const ofRedirects = error.issues[0]?.path[0] === "redirect_uris";
    throw oauthError(ofRedirects ? "invalid_redirect_uri" : "invalid_client_metadata", explainIssues(error));
  }
  const method = data.token_endpoint_auth_method ?? "none";
  const [id, secret] = [randomToken("grc"), method === "none" ? null : randomToken("grs")];
  await db.insert(oauthClients).values({
    id,
    name: data.client_name,
    redirectUris: data.redirect_uris,
    secretHash: secret && hashToken(secret),
    expiresAt: secondsFromNow(LIMITS.oauthUnapprovedClientSeconds),
  });
  // The oldest make way, so that a flood can neither fill the database nor shut registration.
  const unapproved = eq(oauthClients.approved, false);
  const surplus = db
    .select({ id: oauthClients.id })
    .from(oauthClients)
    .where(unapproved)
    .orderBy(desc(oauthClients.expiresAt))
    .offset(LIMITS.oauthUnapprovedClients);
  await db.delete(oauthClients).where(and(unapproved, inArray(oauthClients.id, surplus)));
  return {
    ...data,
    client_id: id,
    client_id_issued_at: Math.floor(Date.now() / 1000),
    ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
    token_endpoint_auth_method: method,
    grant_types: GRANT_TYPES,
    response_types: ["code"],
  };
}

export async function findClient(db: Pick<Transaction, "select">, id: string) {
  const [client] = await db
    .select()
    .from(oauthClients)
    .where(and(eq(oauthClients.id, id), gt(oauthClients.expiresAt, sql`now()`)));
  return client;
}

/** Each approval and each refresh starts the client's time again. */
export function keepClient(tx: Transaction, { id, name, redirectUris }: Client) {
  const set = { name, redirectUris, approved: true, expiresAt: secondsFromNow(LIMITS.oauthIdleClientSeconds) };
  return tx
    .insert(oauthClients)
    .values({ id, ...set })
    .onConflictDoUpdate({ target: oauthClients.id, set });
}
