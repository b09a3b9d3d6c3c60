import { and, eq, isNull, lt, notExists, sql } from "drizzle-orm";
import { systemDb } from "@/db/client";
import { connections, throttles, tokens, usedSignatures } from "@/db/schema/connections";
import { oauthClients, oauthVouchers } from "@/db/schema/oauth";
import { endGrant } from "./oauth/end-grant";

/** Deletes what has expired, and ends the OAuth grants that no client can use again. */
export async function sweepCredentials() {
  const db = systemDb();
  for (const table of [tokens, oauthVouchers, oauthClients, usedSignatures, throttles])
    await db.delete(table).where(lt(table.expiresAt, sql`now()`));

  const vouchers = db.select().from(oauthVouchers).where(eq(oauthVouchers.grantId, connections.grantId));
  const lapsed = await db
    .selectDistinct({ grantId: connections.grantId })
    .from(connections)
    .where(and(eq(connections.kind, "oauth"), isNull(connections.revokedAt), notExists(vouchers)));
  for (const { grantId } of lapsed)
    await db.transaction((tx) => endGrant(tx, grantId, "lapsed", { door: "command", address: null, client: null }));
}
