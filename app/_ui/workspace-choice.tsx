"use client";

import { useState } from "react";
import type { Grant } from "@/lib/access/grants";
import { DATA_STORE_LEVELS, lesser, LEVELS } from "@/lib/access/levels";
import { Checkbox, Fieldset } from "./field";

export interface Grantable {
  teamId: string;
  name: string;
  /** Null where the person is a viewer. */
  most: Grant | null;
}

const lesserGrant = (a: Grant, b: Grant): Grant => ({
  level: lesser(LEVELS, a.level, b.level),
  allowSecrets: a.allowSecrets && b.allowSecrets,
  dataStoreData: lesser(DATA_STORE_LEVELS, a.dataStoreData, b.dataStoreData),
});

/** The workspaces that a new connection will reach, and the most that all of them allow. `fixed` is always one. */
export function useWorkspaceChoice(workspaces: Grantable[], fixed?: string) {
  const first = fixed ?? workspaces.find(({ most }) => most)?.teamId;
  const [teamIds, setTeamIds] = useState(first ? [first] : []);
  const most = workspaces
    .flatMap(({ teamId, most }) => (most && teamIds.includes(teamId) ? [most] : []))
    .reduce(lesserGrant, { level: "admin", allowSecrets: true, dataStoreData: "write" });
  return { workspaces, fixed, teamIds, setTeamIds, most };
}

export function WorkspaceChoice({ workspaces, fixed, teamIds, setTeamIds }: ReturnType<typeof useWorkspaceChoice>) {
  return (
    <Fieldset legend="Workspaces">
      {workspaces.map(({ teamId, name, most }) => (
        <Checkbox
          key={teamId}
          className="wrap-anywhere"
          label={name}
          hint={most ? undefined : "You are a viewer here, and a viewer cannot connect a client."}
          disabled={!most || teamId === fixed}
          checked={teamIds.includes(teamId)}
          onChange={({ target }) =>
            setTeamIds(target.checked ? [...teamIds, teamId] : teamIds.filter((id) => id !== teamId))
          }
        />
      ))}
      {teamIds.length === 0 && <p className="text-xs text-bad">Choose at least one.</p>}
    </Fieldset>
  );
}
