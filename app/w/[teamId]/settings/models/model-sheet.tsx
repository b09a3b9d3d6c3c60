"use client";

import { useState } from "react";
import { DialogActions } from "@/app/_ui/dialog";
import { EditSheet } from "@/app/_ui/edit-sheet";
import { Checkbox, Field, Input, Select, VERBATIM } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { type Provider, PROVIDER_DETAILS, PROVIDERS } from "@/lib/models/providers";
import type { ResultOf } from "@/lib/operations/catalogue";

export type Model = ResultOf<"list_models">["items"][number];

function ModelForm({ model, onDone }: { model?: Model; onDone(): void }) {
  const [provider, setProvider] = useState(model?.provider ?? "anthropic");
  const { baseUrl, needsKey } = PROVIDER_DETAILS[provider];
  const keyHint = model?.hasKey
    ? "Leave it empty to keep the saved key. A new address needs the key again."
    : `Encrypted, and never shown again.${needsKey ? "" : " Leave it empty if the server asks for none."}`;
  return (
    <ActForm
      name="set_model"
      input={({ text, checked }) => ({
        name: model?.name ?? text("name").trim(),
        provider,
        modelId: text("modelId"),
        baseUrl: text("baseUrl"),
        apiKey: text("apiKey") || (checked("dropKey") ? null : undefined),
        replace: model !== undefined,
      })}
      success={model ? `Saved ${model.name}` : "Model added"}
      onDone={onDone}
    >
      {!model && (
        <Field label="Name" name="name" hint="What steps call it. You can change the model behind the name later.">
          <Input {...VERBATIM} required placeholder="fast" />
        </Field>
      )}
      <Field label="Provider" name="provider">
        <Select value={provider} onChange={({ target }) => setProvider(target.value as Provider)}>
          {PROVIDERS.map((value) => (
            <option key={value} value={value}>
              {PROVIDER_DETAILS[value].label}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Model ID" name="modelId" hint="As the provider's documentation spells it.">
        <Input {...VERBATIM} required defaultValue={model?.modelId} className="font-mono" />
      </Field>
      <Field
        key={provider}
        label="Address"
        name="baseUrl"
        hint="Prompts and the key go here. A private address must be listed in GREENROOM_ALLOW_HOSTS."
      >
        <Input
          {...VERBATIM}
          required
          placeholder="http://localhost:11434/v1"
          defaultValue={(provider === model?.provider && model.baseUrl) || baseUrl}
        />
      </Field>
      <Field label={model?.hasKey ? "New API key" : "API key"} name="apiKey" hint={keyHint}>
        <Input type="password" autoComplete="new-password" required={needsKey && !model?.hasKey} />
      </Field>
      {model?.hasKey && !needsKey && (
        <Checkbox name="dropKey" label="Delete the saved key: this server asks for none" />
      )}
      <DialogActions>
        <Submit>Save model</Submit>
      </DialogActions>
    </ActForm>
  );
}

/** Adds a model, or changes the one given. */
export function ModelSheet({ model }: { model?: Model }) {
  return (
    <EditSheet noun="model" name={model?.name} description={model && "Change its settings, or rotate its key."}>
      {(close) => <ModelForm model={model} onDone={close} />}
    </EditSheet>
  );
}
