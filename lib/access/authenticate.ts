import { and, eq, gt, isNull, or, sql } from "drizzle-orm";
import { type Database, systemDb } from "@/db/client";
import { connections, requestWindows, tokens } from "@/db/schema/connections";
import { memberships, users, workspaces } from "@/db/schema/tenants";
import { recordRefusal } from "@/lib/activity/refusals";
import { linkTo } from "@/lib/config";
import { Refusal, safeguardsUnavailable } from "@/lib/errors";
import { log } from "@/lib/log";
import { settingsLink } from "./permissions";
import { type Caller, isOpen, type Origin, ownerIsMember, seatColumns } from "./seat";
import { hashToken } from "./tokens";

/** One statement finds the token, counts the request and reads the safeguards, so nothing here is ever stale. */
function prepareLookUp(db: Database) {
  const windowEnded = sql`${requestWindows.startedAt} <= now() - interval '1 minute'`;
  const unexpired = or(isNull(tokens.expiresAt), gt(tokens.expiresAt, sql`now()`));
  const counted = db.$with("counted").as(
    db
      .insert(requestWindows)
      .select(
        sql`select ${tokens.grantId}, now(), 1 from ${tokens} where ${and(eq(tokens.hash, sql.placeholder("hash")), unexpired)}`,
      )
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

let prepared: ReturnType<typeof prepareLookUp> | undefined;

async function lookUp(token: string) {
  try {
    const rows = await (prepared ??= prepareLookUp(systemDb())).execute({ hash: hashToken(token) });
    const open = rows.filter(({ connection }) => isOpen(connection));
    // Last use is kept to the minute, which spares every other request a write.
    if (open[0]?.requests === 1) {
      await systemDb()
        .update(connections)
        .set({ lastUsedAt: sql`now()` })
        .where(eq(connections.grantId, open[0].connection.grantId));
    }
    return { rows, open };
  } catch (error) {
    log.error({ err: error }, "A token could not be checked.");
    throw safeguardsUnavailable();
  }
}

const unauthenticated = (message: string) =>
  new Refusal(
    "UNAUTHENTICATED",
    message,
    `Send "Authorization: Bearer TOKEN". Sign in at ${linkTo("/")} and make a token in Team settings → MCP.`,
  );

/** The seats that a bearer token opens: one for each workspace that its connection reaches. */
export async function authenticate(authorization: string | null, origin: Origin): Promise<Caller[]> {
  const token = authorization?.match(/^Bearer +(\S+)$/i)?.[1];
  if (!token) throw unauthenticated("This call has no token.");
  const { rows, open } = await lookUp(token);
  const callerOf = ({ user, workspace, role, connection }: (typeof rows)[number]): Caller => ({
    user,
    workspace,
    role,
    connection,
    ...origin,
  });
  const refuse = async (row: (typeof rows)[number], refusal: Refusal) => {
    await recordRefusal(callerOf(row), { action: "connections.used", tool: null, attempt: "call the API" }, refusal);
    return refusal;
  };

  if (!rows[0]) throw unauthenticated("This token is not known, or no longer valid.");
  if (open.length === 0) {
    throw await refuse(
      rows[0],
      unauthenticated(`This token ${rows[0].connection.revokedAt ? "has been revoked" : "has expired"}.`),
    );
  }
  // A connection that spans workspaces keeps to the strictest of their limits.
  const over = open.find(({ requests, workspace }) => requests > workspace.requestsPerMinute);
  if (over) {
    const seconds = Math.max(1, over.secondsLeft);
    const message = `This connection has used its ${over.workspace.requestsPerMinute} requests for this minute.`;
    const hint = `Try again in ${seconds} seconds. An admin can raise the limit at ${settingsLink(over)}`;
    throw await refuse(over, new Refusal("RATE_LIMITED", message, hint, seconds));
  }
  return open.map(callerOf);
}
