import { Refusal } from "@/lib/errors";
import {
  DATA_STORE_LEVELS,
  type DataStoreLevel,
  isAdmin,
  lesser,
  type Level,
  LEVEL_DETAILS,
  LEVELS,
  reaches,
} from "./levels";
import { may, settingsLink } from "./permissions";
import type { Connection, Seat } from "./seat";

export interface Grant {
  level: Level;
  allowSecrets: boolean;
  dataStoreData: DataStoreLevel;
}

/** The most that this person may give a connection. */
export function mostGrantable({ role, workspace }: Pick<Seat, "role" | "workspace">): Grant {
  if (isAdmin(role)) return { level: "admin", allowSecrets: true, dataStoreData: "write" };
  return {
    level: workspace.memberLevel,
    allowSecrets: workspace.memberAllowSecrets,
    dataStoreData: workspace.memberDataStoreData,
  };
}

/** For each of a person's workspaces, the most that they may grant there. Null where they may connect nothing. */
export const grantableIn = (seats: Seat[]) =>
  seats.map((seat) => ({
    teamId: seat.workspace.id,
    name: seat.workspace.name,
    most: may(seat, "connect") ? mostGrantable(seat) : null,
  }));

export const defaultDataStoreLevel = (seat: Seat, level: Level) =>
  lesser(DATA_STORE_LEVELS, LEVEL_DETAILS[level].dataStoreDefault, mostGrantable(seat).dataStoreData);

/** In words, each part of `wanted` that is more than `limit`. */
const excessOf = (wanted: Grant, limit: Grant) =>
  [
    !reaches(LEVELS, limit.level, wanted.level) && `the level ${LEVEL_DETAILS[wanted.level].label}`,
    wanted.allowSecrets && !limit.allowSecrets && "the use of secrets",
    !reaches(DATA_STORE_LEVELS, limit.dataStoreData, wanted.dataStoreData) &&
      `the Data Store level ${wanted.dataStoreData}`,
  ].filter((part) => part !== false);

const mayNotGrant = (seat: Seat, what: string) =>
  new Refusal(
    "PERMISSION_DENIED",
    `A member of this workspace may not grant ${what}.`,
    `Ask for less, or ask an admin to grant it at ${settingsLink(seat)}`,
  );

export function requireGrantable(seat: Seat, wanted: Grant) {
  const beyond = excessOf(wanted, mostGrantable(seat));
  if (beyond.length > 0) throw mayNotGrant(seat, beyond.join(" or "));
}

type Scoped = Grant & Pick<Connection, "workflowIds" | "expiresAt">;

/** An admin grants more than a member could for those workflows, that level and that time. A member may only narrow it. */
export function requireChangeable(seat: Seat, old: Scoped, next: Scoped) {
  const beyond = excessOf(next, mostGrantable(seat));
  if (beyond.length === 0) return;
  const raised = excessOf(next, old);
  const newlyBeyond = beyond.filter((part) => raised.includes(part));
  if (newlyBeyond.length > 0) throw mayNotGrant(seat, newlyBeyond.join(" or "));
  const listed = old.workflowIds && new Set(old.workflowIds);
  if (listed && !next.workflowIds?.every((id) => listed.has(id))) raised.push("more workflows");
  if (old.expiresAt && (!next.expiresAt || next.expiresAt > old.expiresAt)) raised.push("more time");
  if (raised.length > 0)
    throw mayNotGrant(seat, `${raised.join(" or ")} to a connection that has ${beyond.join(" and ")}`);
}
