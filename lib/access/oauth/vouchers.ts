// Codes and refresh tokens.
import { createHmac } from "node:crypto";
import { and, eq, getTableColumns, isNull, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { oauthVouchers } from "@/db/schema/oauth";
import { takeTurn } from "@/db/workspace";
import { LIMITS } from "@/lib/limits";
import { keyFor } from "@/lib/secret-key";
import { isOpen, type Origin, seatsOfGrant } from "../seat";
import { throttle } from "../throttle";
import { hashToken } from "../tokens";
import { endGrant } from "./end-grant";

export type Voucher = typeof oauthVouchers.$inferSelect;

/** The refresh token that this one buys. It is derived, so that it can be given twice without being stored. */
const successorOf = (value: string) =>
  `grr_${createHmac("sha256", keyFor("refresh tokens")).update(value).digest("base64url")}`;

async function read(tx: Transaction, type: Voucher["type"], value: string) {
  const justSpent = sql<boolean>`${oauthVouchers.spentAt} > now() - make_interval(secs => ${LIMITS.oauthRefreshOverlapSeconds})`;
  const [voucher] = await tx
    .select({ ...getTableColumns(oauthVouchers), justSpent })
    .from(oauthVouchers)
    .where(and(eq(oauthVouchers.hash, hashToken(value)), eq(oauthVouchers.type, type)));
  return voucher;
}

/**
 * The voucher, if it may buy tokens, and the refresh token that it buys. A second use ends the grant, but for a refresh
 * token's first few seconds: a client with several calls in flight refreshes once for each. They all get the one newest
 * refresh token, so the line never forks, and a copy still shows at its next use.
 */
export async function claimVoucher(
  tx: Transaction,
  { type, value, clientId }: Pick<Voucher, "type" | "clientId"> & { value: string },
  origin: Origin,
) {
  const found = await read(tx, type, value);
  if (found?.clientId !== clientId) return undefined;
  const { grantId } = found;
  // Read again in the grant's turn, so that of two racing uses the second sees the first.
  await takeTurn(tx, grantId);
  const voucher = await read(tx, type, value);
  if (!voucher) return undefined;
  if (voucher.spentAt && !(type === "refresh" && voucher.justSpent)) {
    await endGrant(tx, grantId, "reused", origin);
    return undefined;
  }
  if (!(await seatsOfGrant(tx, grantId)).some(({ connection }) => isOpen(connection))) return undefined;
  if (type === "refresh") await throttle(tx, "refreshes", grantId, LIMITS.oauthRefreshesPerMinute);
  let successor = successorOf(value);
  while (voucher.spentAt && (await read(tx, "refresh", successor))?.spentAt) successor = successorOf(successor);
  return { ...voucher, successor };
}

export async function spendVoucher(tx: Transaction, { hash }: Pick<Voucher, "hash">) {
  await tx
    .update(oauthVouchers)
    .set({ spentAt: sql`now()` })
    .where(and(eq(oauthVouchers.hash, hash), isNull(oauthVouchers.spentAt)));
  return true;
}
