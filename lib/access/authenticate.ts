import { and, eq, gt, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import { type Database, systemDb } from "@/db/client";
import { connections, requestWindows, signingKeys, tokens } from "@/db/schema/connections";
import { memberships, users, workspaces } from "@/db/schema/tenants";
import { preparedOnce } from "@/db/statements";
import { recordRefusal } from "@/lib/activity/refusals";
import { linkTo } from "@/lib/config";
import { Refusal, safeguardsUnavailable } from "@/lib/errors";
import { log } from "@/lib/log";
import { settingsLink } from "./permissions";
import {
  type Caller,
  callerOf,
  isOpen,
  type Origin,
  ownerIsMember,
  type Seat,
  seatColumns,
  seatsOfGrant,
} from "./seat";
import { checkSignature, isSigned, type SignedParts } from "./signing";
import { hashToken } from "./tokens";

/** One statement finds the token, counts the request and reads the safeguards, so nothing here is ever stale. */
function prepareLookUp(db: Database, source: SQL) {
  const windowEnded = sql`${requestWindows.startedAt} <= now() - interval '1 minute'`;
  const counted = db.$with("counted").as(
    db
      .insert(requestWindows)
      .select(sql`select grant_id, now(), 1 from ${source}`)
      .onConflictDoUpdate({
        target: requestWindows.grantId,
        set: {
          requests: sql`case when ${windowEnded} then 1 else ${requestWindows.requests} + 1 end`,
          startedAt: sql`case when ${windowEnded} then now() else ${requestWindows.startedAt} end`,
        },
      })
      .returning(),
  );
  const secondsLeft = sql<number>`ceil(60 - extract(epoch from now() - ${counted.startedAt}))::int`;
  return db
    .with(counted)
    .select({ ...seatColumns, requests: counted.requests, secondsLeft })
    .from(counted)
    .innerJoin(connections, eq(connections.grantId, counted.grantId))
    .innerJoin(memberships, ownerIsMember)
    .innerJoin(users, eq(users.id, connections.userId))
    .innerJoin(workspaces, eq(workspaces.id, connections.workspaceId))
    .prepare("authenticate");
}

const unexpired = or(isNull(tokens.expiresAt), gt(tokens.expiresAt, sql`now()`));

/** Where each way in finds its grant. */
const LOOK_UPS = {
  token: preparedOnce((db) =>
    prepareLookUp(db, sql`${tokens} where ${and(eq(tokens.hash, sql.placeholder("key")), unexpired)}`),
  ),
  signature: preparedOnce((db) =>
    prepareLookUp(db, sql`${signingKeys} where ${eq(signingKeys.grantId, sql.placeholder("key"))}`),
  ),
};

async function lookUp(by: keyof typeof LOOK_UPS, key: string) {
  const rows = await LOOK_UPS[by]().execute({ key });
  const open = rows.filter(({ connection }) => isOpen(connection));
  // Last use is kept to the minute, which spares every other request a write.
  if (open[0]?.requests === 1) {
    const ids = open.map(({ connection }) => connection.id);
    await systemDb()
      .update(connections)
      .set({ lastUsedAt: sql`now()` })
      .where(and(eq(connections.grantId, open[0].connection.grantId), inArray(connections.id, ids)));
  }
  return { rows, open };
}

const unauthenticated = (message: string) =>
  new Refusal(
    "UNAUTHENTICATED",
    message,
    `Connect with OAuth, or send "Authorization: Bearer TOKEN". Sign in at ${linkTo("/")} and make a token in Your account → MCP.`,
  );

type Found = Awaited<ReturnType<typeof lookUp>> & { stale?: Refusal };

async function find(authorization: string, readParts: () => Promise<SignedParts>): Promise<Found> {
  try {
    const token = authorization.match(/^Bearer +(\S+)$/i)?.[1];
    if (token) return await lookUp("token", hashToken(token));
    if (!isSigned(authorization)) throw unauthenticated("This call has no token.");
    const { grantId, stale } = await checkSignature(authorization, readParts);
    // A replay is not counted, or whoever copied one request could use up the key's rate.
    if (!stale) return await lookUp("signature", grantId);
    const rows = (await seatsOfGrant(systemDb(), grantId)).map((seat) => ({ ...seat, requests: 0, secondsLeft: 0 }));
    return { rows, open: [], stale };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    log.error({ err: error }, "A token could not be checked.");
    throw safeguardsUnavailable();
  }
}

/** The seats that a bearer token or a signature opens: one for each workspace that its connection reaches. */
export async function authenticate(
  authorization: string | null,
  origin: Origin,
  readParts: () => Promise<SignedParts>,
): Promise<Caller[]> {
  const { rows, open, stale } = await find(authorization ?? "", readParts);
  const refuse = async (seat: Seat, refusal: Refusal) => {
    await recordRefusal(
      callerOf(seat, origin),
      { action: "connections.used", tool: null, attempt: "call the API" },
      refusal,
    );
    return refusal;
  };

  if (!rows[0]) throw stale ?? unauthenticated("This token is not known, or no longer valid.");
  if (open.length === 0) {
    const refusal =
      stale ?? unauthenticated(`This token ${rows[0].connection.revokedAt ? "has been revoked" : "has expired"}.`);
    for (const seat of rows) await refuse(seat, refusal);
    throw refusal;
  }
  // A connection that spans workspaces keeps to the strictest of their limits.
  const over = open.find(({ requests, workspace }) => requests > workspace.requestsPerMinute);
  if (over) {
    const seconds = Math.max(1, over.secondsLeft);
    const message = `This connection has used its ${over.workspace.requestsPerMinute} requests for this minute.`;
    const hint = `Try again in ${seconds} seconds. An admin can raise the limit at ${settingsLink(over)}`;
    throw await refuse(over, new Refusal("RATE_LIMITED", message, hint, seconds));
  }
  return open.map((seat) => callerOf(seat, origin));
}
