import { and, eq, getTableColumns, gt, isNull, or, type Placeholder, sql } from "drizzle-orm";
import { systemDb, type Transaction } from "@/db/client";
import { connections } from "@/db/schema/connections";
import { memberships, users, workspaces } from "@/db/schema/tenants";
import { preparedOnce } from "@/db/statements";
import type { Door } from "@/lib/activity/entry";
import type { Role } from "./levels";

export type Workspace = Omit<typeof workspaces.$inferSelect, "createdAt">;
export type Connection = Omit<typeof connections.$inferSelect, "createdAt" | "lastUsedAt">;

/** One person's place in one workspace, as it stands now, and the connection that they act through, if any. */
export interface Seat {
  user: { id: string; name: string; email: string };
  workspace: Workspace;
  role: Role;
  connection: Connection | null;
}

/** Where a call came from. `client` is the program's own word for itself. */
export interface Origin {
  door: Door;
  address: string | null;
  client: string | null;
  requestId?: string;
}

export type Caller = Seat & Origin;

/** An OAuth client is known by the name that the person approved, rather than by its User-Agent. */
export const callerOf = ({ user, workspace, role, connection }: Seat, origin: Origin): Caller => ({
  user,
  workspace,
  role,
  connection,
  ...origin,
  client: connection?.clientName ?? origin.client,
});

const { createdAt: _workspaceCreated, ...workspace } = getTableColumns(workspaces);
const { createdAt: _connectionCreated, lastUsedAt: _lastUsed, ...connection } = getTableColumns(connections);

const personColumns = {
  user: { id: users.id, name: users.name, email: users.email },
  workspace,
  role: memberships.role,
};

export const seatColumns = { ...personColumns, connection };

export const ownerIsMember = and(
  eq(memberships.workspaceId, connections.workspaceId),
  eq(memberships.userId, connections.userId),
);

export const isOpen = ({ revokedAt, expiresAt }: Pick<Connection, "revokedAt" | "expiresAt">) =>
  revokedAt === null && (expiresAt === null || expiresAt.getTime() > Date.now());

/** The same, as a query's condition. */
export const connectionIsOpen = and(
  isNull(connections.revokedAt),
  or(isNull(connections.expiresAt), gt(connections.expiresAt, sql`now()`)),
);

/** A signed-in person's seats. A session that has been signed out has none. */
export async function seatsOfPerson(userId: string, sessionVersion: number): Promise<Seat[]> {
  const rows = await systemDb()
    .select(personColumns)
    .from(memberships)
    .innerJoin(users, eq(users.id, memberships.userId))
    .innerJoin(workspaces, eq(workspaces.id, memberships.workspaceId))
    .where(and(eq(users.id, userId), eq(users.sessionVersion, sessionVersion)))
    .orderBy(memberships.createdAt);
  return rows.map((row) => ({ ...row, connection: null }));
}

interface SeatIds<Id = string> {
  workspaceId: Id;
  userId: Id;
  connectionId: Id | null;
}

const selectSeat = (db: Pick<Transaction, "select">, of: SeatIds<string | Placeholder>) =>
  db
    .select(seatColumns)
    .from(memberships)
    .innerJoin(users, eq(users.id, memberships.userId))
    .innerJoin(workspaces, eq(workspaces.id, memberships.workspaceId))
    .leftJoin(connections, and(ownerIsMember, eq(connections.id, of.connectionId as string)))
    .where(and(eq(memberships.workspaceId, of.workspaceId), eq(memberships.userId, of.userId)));

const stillHeld = ([seat]: Seat[], of: SeatIds) =>
  of.connectionId === null || (seat?.connection && isOpen(seat.connection)) ? seat : undefined;

/** The seat that started a run, read afresh. Undefined once the person has left or the connection has ended. */
export const currentSeat = async (tx: Transaction, of: SeatIds) => stillHeld(await selectSeat(tx, of), of);

const seatQuery = preparedOnce((db) =>
  selectSeat(db, {
    workspaceId: sql.placeholder("workspaceId"),
    userId: sql.placeholder("userId"),
    connectionId: sql.placeholder("connectionId"),
  }).prepare("seat"),
);

/** The same outside a transaction, in one round trip. */
export async function seatNow({ workspaceId, userId, connectionId }: SeatIds) {
  const of = { workspaceId, userId, connectionId };
  return stillHeld(await seatQuery().execute(of), of);
}

export const unrevokedOf = (grantId: string) => and(eq(connections.grantId, grantId), isNull(connections.revokedAt));

export const seatsOfGrant = (tx: Pick<Transaction, "select">, grantId: string) =>
  tx
    .select(seatColumns)
    .from(connections)
    .innerJoin(memberships, ownerIsMember)
    .innerJoin(users, eq(users.id, connections.userId))
    .innerJoin(workspaces, eq(workspaces.id, connections.workspaceId))
    .where(unrevokedOf(grantId));
