import { linkTo } from "@/lib/config";
import { Refusal } from "@/lib/errors";
import { pagesOf } from "@/lib/links";
import { lesser, type Level, LEVEL_DETAILS, LEVELS, reaches, type Role, ROLES } from "./levels";
import type { Seat } from "./seat";

/** The least role that a person needs, and the least level that a connection needs. A null level: people only. */
export const PERMISSIONS = {
  read: { role: "viewer", level: "read" },
  edit: { role: "member", level: "build_no_test" },
  test: { role: "member", level: "build" },
  answer: { role: "member", level: null },
  approve: { role: "admin", level: null },
  /** Sends real messages in the workspace's name, outside any run and its safeguards. */
  announce: { role: "admin", level: null },
  operate: { role: "member", level: "full" },
  connect: { role: "member", level: "admin" },
  consent: { role: "member", level: null },
  /** A person who has become a viewer can still see and end their own connections. */
  disconnect: { role: "viewer", level: "admin" },
  administer: { role: "admin", level: "admin" },
  leave: { role: "viewer", level: null },
  own: { role: "owner", level: null },
} as const satisfies Record<string, { role: Role; level: Level | null }>;

export type Permission = keyof typeof PERMISSIONS;

const HIGHEST_LEVEL: Record<Role, Level> = { viewer: "read", member: "full", admin: "admin", owner: "admin" };

/** A connection's level, cut down to what its owner's current role can hold. */
export const effectiveLevel = (level: Level, role: Role) => lesser(LEVELS, level, HIGHEST_LEVEL[role]);

type Standing = { role: Role; connection: { level: Level } | null };

export function may({ role, connection }: Standing, permission: Permission): boolean {
  const needs: { role: Role; level: Level | null } = PERMISSIONS[permission];
  if (!reaches(ROLES, role, needs.role)) return false;
  if (!connection) return true;
  return needs.level !== null && reaches(LEVELS, effectiveLevel(connection.level, role), needs.level);
}

export const settingsLink = (seat: Seat) => linkTo(pagesOf(seat.workspace.id).mcpSettings);

/** `what` completes "… needs", such as a tool's name. */
export function requirePermission(seat: Seat, permission: Permission, what: string) {
  if (may(seat, permission)) return;
  const { role, connection } = seat;
  const needs: { role: Role; level: Level | null } = PERMISSIONS[permission];
  const deny = (message: string, hint: string) => new Refusal("PERMISSION_DENIED", message, hint);
  if (connection && !needs.level)
    throw deny(`${what} is for people, not connections.`, "Ask a person to do it in the dashboard.");
  if (connection && needs.level && !reaches(LEVELS, connection.level, needs.level)) {
    throw deny(
      `${what} needs the level ${LEVEL_DETAILS[needs.level].label}, and this connection has ${LEVEL_DETAILS[connection.level].label}.`,
      `An admin can change its permissions at ${settingsLink(seat)}`,
    );
  }
  throw deny(
    `${what} needs a higher role than ${role}, which ${connection ? "this connection's owner has" : "you have"}.`,
    "An admin of the workspace can change that role.",
  );
}
