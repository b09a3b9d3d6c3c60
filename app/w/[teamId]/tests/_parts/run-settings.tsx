"use client";

// The settings that a plan and the run of a single case share.
import { Field, Fieldset, Input, Select, VERBATIM } from "@/app/_ui/field";
import type { FormValues } from "@/app/_ui/form";
import { MapField } from "../../workflows/[workflowId]/_builder/form/collections";
import type { NoteSummary } from "./load";

export type Variables = Record<string, string>;

export const BaseUrl = ({ value }: { value?: string | null }) => (
  <Field label="Base URL" name="baseUrl" hint="A path such as /sign-in is added to it.">
    <Input {...VERBATIM} type="url" placeholder="https://staging.example.com" defaultValue={value ?? ""} />
  </Field>
);

export const VariablesField = ({ value, onChange }: { value: Variables; onChange(value: Variables): void }) => (
  <Fieldset legend="Variables">
    <p className="text-xs text-muted">
      {"Cases read them as {{ @.variables.NAME }}. Everyone in the workspace can too, so keep passwords in secrets."}
    </p>
    <MapField
      label="Variables"
      schema={{ additionalProperties: { type: "string" } }}
      value={value}
      onChange={(next) => onChange(next as Variables)}
    />
  </Fieldset>
);

export function NoteFields(props: { notes: NoteSummary[]; knowledgeId?: string; personaId?: string }) {
  const optionsOf = (wanted: NoteSummary["kind"]) =>
    props.notes
      .filter(({ kind }) => kind === wanted)
      .map(({ noteId, name }) => (
        <option key={noteId} value={noteId}>
          {name}
        </option>
      ));
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field label="Knowledge" name="knowledge_id" hint="Guides steps in plain words.">
        <Select defaultValue={props.knowledgeId}>
          <option value="none">None</option>
          {optionsOf("knowledge")}
        </Select>
      </Field>
      <Field label="Persona" name="persona_id" hint="Who those steps act as.">
        <Select defaultValue={props.personaId}>
          <option value="default">Default</option>
          {optionsOf("persona")}
        </Select>
      </Field>
    </div>
  );
}

export const sharedSettings = ({ text }: FormValues, variables: Variables) => ({
  variables,
  baseUrl: text("baseUrl").trim() || null,
  knowledge_id: text("knowledge_id") || undefined,
  persona_id: text("persona_id") || undefined,
});
