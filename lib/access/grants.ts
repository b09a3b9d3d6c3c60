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
import type { Seat } from "./seat";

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

/** What the connection already `holds` may stay, so that a member can edit one that an admin has raised. */
export function requireGrantable(seat: Seat, wanted: Grant, holds?: Grant) {
  const within = (limit: Grant | undefined) => ({
    level: limit && reaches(LEVELS, limit.level, wanted.level),
    secrets: !wanted.allowSecrets || limit?.allowSecrets,
    store: limit && reaches(DATA_STORE_LEVELS, limit.dataStoreData, wanted.dataStoreData),
  });
  const [grantable, held] = [within(mostGrantable(seat)), within(holds)];
  const names = {
    level: `the level ${LEVEL_DETAILS[wanted.level].label}`,
    secrets: "the use of secrets",
    store: `the Data Store level ${wanted.dataStoreData}`,
  };
  const beyond = (["level", "secrets", "store"] as const).filter((part) => !grantable[part] && !held[part]);
  if (beyond.length === 0) return;
  throw new Refusal(
    "PERMISSION_DENIED",
    `A member of this workspace may not grant ${beyond.map((part) => names[part]).join(" or ")}.`,
    `Ask for less, or ask an admin to grant it at ${settingsLink(seat)}`,
  );
}
