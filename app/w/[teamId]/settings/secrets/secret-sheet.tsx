"use client";

import { DialogActions } from "@/app/_ui/dialog";
import { EditSheet } from "@/app/_ui/edit-sheet";
import { Field, Input, Textarea, VERBATIM } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { LIMITS } from "@/lib/limits";

/** A token that was copied from a terminal often brings a line break along. A key of several lines keeps its own. */
const withoutStrayBreak = (value: string) => (value.trimEnd().includes("\n") ? value : value.replace(/\n+$/, ""));

/** Adds a secret, or rotates the one given. */
export function SecretSheet({ secret }: { secret?: { name: string; hosts: string[] } }) {
  return (
    <EditSheet
      noun="secret"
      name={secret?.name}
      verb="Rotate"
      description={
        secret
          ? "Steps use the new value from their next call. To change only the hosts, enter the same value again."
          : "The value is encrypted, and never shown again."
      }
    >
      {(close) => (
        <ActForm
          name="set_secret"
          input={({ text }) => ({
            name: secret?.name ?? text("name").trim(),
            value: withoutStrayBreak(text("value")),
            hosts: text("hosts")
              .split(/[\s,]+/)
              .filter(Boolean),
            replace: secret !== undefined,
          })}
          success={secret ? `Rotated ${secret.name}` : "Secret added"}
          onDone={close}
        >
          {!secret && (
            <Field label="Name" name="name" hint="Letters, digits and _. Steps read it as {{ $secret.NAME }}.">
              <Input {...VERBATIM} required placeholder="CRM_TOKEN" className="font-mono" />
            </Field>
          )}
          <Field
            label={secret ? "New value" : "Value"}
            name="value"
            hint={`${LIMITS.secretMinChars} characters or more.`}
          >
            {/* Not a password field, which would drop the line breaks of a private key. */}
            <Textarea {...VERBATIM} required rows={3} className="font-mono [-webkit-text-security:disc]" />
          </Field>
          <Field
            label="May be sent to"
            name="hosts"
            hint="One host or host:port on each line. A host does not cover its subdomains."
          >
            <Textarea
              {...VERBATIM}
              required
              rows={3}
              placeholder="api.example.com"
              defaultValue={secret?.hosts.join("\n")}
            />
          </Field>
          <DialogActions>
            <Submit>{secret ? "Rotate secret" : "Save secret"}</Submit>
          </DialogActions>
        </ActForm>
      )}
    </EditSheet>
  );
}
