"use client";

import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { Confirm, DialogActions, Sheet } from "@/app/_ui/dialog";
import { ActForm, type FormValues, Submit } from "@/app/_ui/form";
import type { Grant } from "@/lib/access/grants";
import { DATA_STORE_LEVELS, LEVELS, reaches } from "@/lib/access/levels";
import { ConnectionFields, type ListedConnection, readConnection } from "./connection-fields";

/** What an admin has granted may stay, even where this person could not have granted it. */
const orHeld = (most: Grant, held: Grant): Grant => ({
  level: reaches(LEVELS, most.level, held.level) ? most.level : held.level,
  allowSecrets: most.allowSecrets || held.allowSecrets,
  dataStoreData: reaches(DATA_STORE_LEVELS, most.dataStoreData, held.dataStoreData)
    ? most.dataStoreData
    : held.dataStoreData,
});

export function ChangePermissions({ connection, most }: { connection: ListedConnection; most: Grant }) {
  const [open, setOpen] = useState(false);
  const { connectionId, name } = connection;
  function input(values: FormValues) {
    const { workflowIds, ...settings } = readConnection(values);
    // A list that stays as it is may name workflows that this person cannot see.
    const isSame = JSON.stringify(workflowIds) === JSON.stringify(connection.workflowIds);
    return { connectionId, ...settings, ...(!isSame && { workflowIds }) };
  }
  return (
    <Sheet
      open={open}
      onOpenChange={setOpen}
      trigger={
        <Button size="sm" aria-label={`Change permissions of ${name}`}>
          Change permissions
        </Button>
      }
      title="Change permissions"
      description={`A change holds from the next call of “${name}”.`}
    >
      <ActForm name="update_connection" input={input} success="Permissions changed" onDone={() => setOpen(false)}>
        <ConnectionFields most={orHeld(most, connection)} held={connection} />
        <DialogActions>
          <Submit>Save permissions</Submit>
        </DialogActions>
      </ActForm>
    </Sheet>
  );
}

export function Revoke({ connection: { connectionId, name } }: { connection: ListedConnection }) {
  return (
    <Confirm
      name="revoke_connection"
      input={{ connectionId }}
      trigger={
        <Button size="sm" variant="ghost" aria-label={`Revoke ${name}`}>
          Revoke
        </Button>
      }
      title={`Revoke “${name}”?`}
      description="Its next call is refused, and its runs in flight make no further call. This cannot be undone."
      confirm="Revoke connection"
      success="Connection revoked"
      danger
    />
  );
}
