import { eq, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { connections, tokens } from "@/db/schema/connections";
import { oauthVouchers } from "@/db/schema/oauth";
import type { Action } from "@/lib/activity/entry";
import { record } from "@/lib/activity/record";
import { callerOf, type Origin, seatsOfGrant, unrevokedOf } from "../seat";

const ENDINGS = {
  reused: ["connections.token_reused", "its code or refresh token was used twice, so it may have been copied"],
  surrendered: ["connections.revoked", "its client signed out"],
  lapsed: ["connections.lapsed", "its client stopped using it"],
} satisfies Record<string, [Action, string]>;

/** Ends a grant in every workspace, and says why in each one's log. `tx` is above row-level security. */
export async function endGrant(tx: Transaction, grantId: string, ending: keyof typeof ENDINGS, origin: Origin) {
  const [action, reason] = ENDINGS[ending];
  await tx.delete(oauthVouchers).where(eq(oauthVouchers.grantId, grantId));
  await tx.delete(tokens).where(eq(tokens.grantId, grantId));
  const seats = await seatsOfGrant(tx, grantId).for("no key update", { of: connections });
  await tx
    .update(connections)
    .set({ revokedAt: sql`now()` })
    .where(unrevokedOf(grantId));
  for (const seat of seats) {
    const { id, name } = seat.connection;
    await record(tx, callerOf(seat, origin), {
      action,
      tool: null,
      summary: `lost the connection “${name}”: ${reason}`,
      target: { type: "connection", id, name },
    });
  }
}
