import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import type { Transaction } from "@/db/client";
import { tokens } from "@/db/schema/connections";

/** The prefix tells people and secret scanners what they have found. */
export const randomToken = (prefix: string) => `${prefix}_${randomBytes(32).toString("base64url")}`;

/** A token is 256 random bits, so a quick hash is as safe as a slow one. */
export const hashToken = (token: string) => hash("sha256", token, "base64url");

/** A bearer token that lasts as long as its grant's connections. It is returned here and never again. */
export async function issueToken(tx: Transaction, grantId: string) {
  const token = randomToken("gr");
  await tx.insert(tokens).values({ hash: hashToken(token), grantId });
  return token;
}

/** In constant time. Hashed first, because the comparison needs equal lengths. */
export const isSameSecret = (a: string, b: string) =>
  timingSafeEqual(hash("sha256", a, "buffer"), hash("sha256", b, "buffer"));
