import { and, eq, isNull, notExists } from "drizzle-orm";
import { systemDb } from "@/db/client";
import { connections } from "@/db/schema/connections";
import { oauthVouchers } from "@/db/schema/oauth";
import { endGrant } from "./end-grant";

/** Ends the grants that no client can use again, once retention has deleted their last code or refresh token. */
export async function endLapsedGrants() {
  const db = systemDb();
  const vouchers = db.select().from(oauthVouchers).where(eq(oauthVouchers.grantId, connections.grantId));
  const lapsed = await db
    .selectDistinct({ grantId: connections.grantId })
    .from(connections)
    .where(and(eq(connections.kind, "oauth"), isNull(connections.revokedAt), notExists(vouchers)));
  for (const { grantId } of lapsed)
    await db.transaction((tx) => endGrant(tx, grantId, "lapsed", { door: "command", address: null, client: null }));
}
