"use client";

import { useState } from "react";
import { DialogActions } from "@/app/_ui/dialog";
import { EditSheet } from "@/app/_ui/edit-sheet";
import { Checkbox, Field, Input, Select, VERBATIM } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { INTEGRATION_LABELS, INTEGRATION_TYPES, type IntegrationType } from "@/lib/integrations/types";
import type { ResultOf } from "@/lib/operations/catalogue";
import { readSettings, SettingFields } from "./setting-fields";

export type Integration = ResultOf<"set_integration">;

const CREDENTIALS: Record<IntegrationType, { label: string; hint?: string; required?: true }> = {
  slack: { label: "Bot token", hint: "From your Slack app, with the scope chat:write.", required: true },
  smtp: { label: "Password" },
  postgres: { label: "Password" },
  mcp: { label: "Token", hint: "Leave it empty where the server asks for none." },
  credential: { label: "Value", required: true },
};

const KEEP = "Leave it empty to keep the saved one. To change the address or the login, enter it again.";

function IntegrationForm({ saved, onDone }: { saved?: Integration; onDone(): void }) {
  const [type, setType] = useState(saved?.type ?? "slack");
  const { label, hint, required } = CREDENTIALS[type];
  const keeps = saved?.hasCredential;
  return (
    <ActForm
      name="set_integration"
      input={(values) => ({
        ...readSettings(type, values),
        name: saved?.name ?? values.text("name").trim(),
        type,
        credential: values.text("credential") || (values.checked("forget") ? null : undefined),
        replace: saved !== undefined,
      })}
      success={saved ? `Saved ${saved.name}` : "Integration added"}
      onDone={onDone}
    >
      {!saved && (
        <>
          <Field label="Type" name="type">
            <Select value={type} onChange={({ target }) => setType(target.value as IntegrationType)}>
              {INTEGRATION_TYPES.map((option) => (
                <option key={option} value={option}>
                  {INTEGRATION_LABELS[option]}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="Name" name="name" hint="What steps will call it: letters, digits and _.">
            <Input {...VERBATIM} required placeholder={type.toUpperCase()} className="font-mono" />
          </Field>
        </>
      )}
      <div key={type} className="space-y-4">
        <SettingFields type={type} saved={saved?.settings ?? {}} />
        <Field label={label} name="credential" hint={keeps ? KEEP : hint}>
          <Input type="password" autoComplete="new-password" required={required && !keeps} />
        </Field>
        {keeps && !required && <Checkbox name="forget" label={`Remove the saved ${label.toLowerCase()}`} />}
      </div>
      <DialogActions>
        <Submit>Save integration</Submit>
      </DialogActions>
    </ActForm>
  );
}

/** Adds an integration, or edits and rotates the one given. */
export function IntegrationSheet({ saved }: { saved?: Integration }) {
  return (
    <EditSheet
      noun="integration"
      name={saved?.name}
      description={
        saved ? "Steps use the change from their next call." : "Its credential is encrypted, and never shown again."
      }
    >
      {(close) => <IntegrationForm saved={saved} onDone={close} />}
    </EditSheet>
  );
}
