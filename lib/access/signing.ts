// An API key may sign each request instead of sending a token. docs/connecting.md gives the scheme.
import { createHmac, hash, timingSafeEqual } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { systemDb, type Transaction } from "@/db/client";
import { signingKeys, usedSignatures } from "@/db/schema/connections";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { seal, unseal } from "@/lib/secrets/seal";
import { randomToken } from "./tokens";

export interface SignedParts {
  method: string;
  pathAndQuery: string;
  body: Uint8Array;
}

/** A key may span workspaces, so its grant stands where a secret's workspace would. */
const placeOf = (grantId: string) => ({ workspaceId: grantId, root: "signing", name: "The signing secret" });

export async function issueSigningKey(tx: Transaction, grantId: string) {
  const signingSecret = randomToken("grs");
  await tx.insert(signingKeys).values({ grantId, sealed: seal(placeOf(grantId), signingSecret) });
  return { keyId: grantId, signingSecret };
}

export const isSigned = (authorization: string) => /^GreenroomHmac /i.test(authorization);

const credentials = z.tuple([
  z.guid().toLowerCase(),
  z.string().regex(/^\d{1,13}$/),
  z.string().regex(/^[\w-]{8,64}$/),
  z.hash("sha256").toLowerCase(),
]);

const refusal = (message: string) =>
  new Refusal(
    "UNAUTHENTICATED",
    message,
    'Send "Authorization: GreenroomHmac KEY_ID:TIME:NONCE:SIGNATURE". TIME is Unix seconds, NONCE is 8 to 64 letters, ' +
      "digits or hyphens, new for each request, and SIGNATURE is the hex HMAC-SHA256 of five lines: the method, the " +
      "path with its query, the hex SHA-256 of the body, TIME and NONCE.",
  );

/** The grant whose key signed this request. Where the key did sign it but too long ago or before, `stale` says so. */
export async function checkSignature(authorization: string, readParts: () => Promise<SignedParts>) {
  const parsed = credentials.safeParse(authorization.replace(/^\S+ +/, "").split(":"));
  if (!parsed.success) throw refusal("This signed request's Authorization header is malformed.");
  const [grantId, time, nonce, signature] = parsed.data;

  const [key] = await systemDb().select().from(signingKeys).where(eq(signingKeys.grantId, grantId));
  if (!key) throw refusal("No API key has this key ID.");
  const { method, pathAndQuery, body } = await readParts();
  const lines = [method, pathAndQuery, hash("sha256", body), time, nonce];
  const expected = createHmac("sha256", unseal({ ...placeOf(grantId), ...key })).update(lines.join("\n"));
  if (!timingSafeEqual(expected.digest(), Buffer.from(signature, "hex")))
    throw refusal("The signature does not match this request.");

  // By the database's clock, which also forgets signatures, so that no server's own clock can let a replay in.
  const window = LIMITS.signatureSeconds;
  const [checked] = await systemDb().execute<{ timely: boolean; first: boolean }>(sql`
    with clock as (select abs(extract(epoch from now()) - ${time}::bigint) <= ${window} as timely),
    noted as (
      insert into ${usedSignatures} (signature, expires_at)
      select ${signature}, to_timestamp(${time}::bigint + ${2 * window}) from clock where timely
      on conflict do nothing returning 1)
    select timely, exists (select from noted) as first from clock`);
  if (checked?.first) return { grantId };
  const message = checked?.timely
    ? "This signature has been used before. Sign each request afresh."
    : `This request's time is more than ${window} seconds from the server's.`;
  return { grantId, stale: refusal(message) };
}
