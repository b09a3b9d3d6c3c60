"use client";

import { Checkbox, Field, Input, Select, Textarea, VERBATIM } from "@/app/_ui/field";
import type { FormValues } from "@/app/_ui/form";
import type { IntegrationType } from "@/lib/integrations/types";
import type { JsonObject } from "@/lib/json";

interface Setting {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
  required?: true;
  /** Default: one line of text. */
  kind?: "number" | "lines" | "list" | "checkbox";
  options?: Record<string, string>;
  initial?: string;
}

const NO_TLS = "None: the password travels in the clear";

const certificate: Setting = {
  name: "caCertificate",
  label: "Certificate authority",
  kind: "lines",
  hint: "Optional, in PEM form. Only for a server whose certificate no public authority has signed.",
};

const SETTINGS_OF: Record<IntegrationType, Setting[]> = {
  slack: [{ name: "url", label: "Web API address", required: true, initial: "https://slack.com/api" }],
  smtp: [
    { name: "from", label: "Sender's address", required: true, placeholder: "hello@example.com" },
    { name: "fromName", label: "Sender's name", hint: "Optional." },
    { name: "host", label: "Host", required: true, placeholder: "smtp.example.com" },
    { name: "port", label: "Port", kind: "number", hint: "By default 587, or 465 with TLS from the start." },
    {
      name: "tls",
      label: "Encryption",
      options: { required: "STARTTLS", implicit: "TLS from the start", none: NO_TLS },
    },
    certificate,
    { name: "user", label: "User", hint: "Leave it empty where the server asks for no login." },
  ],
  postgres: [
    { name: "host", label: "Host", required: true, placeholder: "db.example.com" },
    { name: "port", label: "Port", kind: "number", placeholder: "5432" },
    { name: "database", label: "Database", required: true },
    { name: "tls", label: "Encryption", options: { required: "TLS", none: NO_TLS } },
    certificate,
    { name: "user", label: "User", required: true },
    {
      name: "readOnly",
      label: "This login is read-only",
      kind: "checkbox",
      hint: "Its queries then really run in preview. Mark only a login that has no right to change anything.",
    },
  ],
  mcp: [
    { name: "url", label: "Address", required: true, placeholder: "https://mcp.example.com/mcp" },
    { name: "authHeader", label: "Header", placeholder: "X-API-Key", hint: "Leave it empty to send a bearer token." },
  ],
  credential: [
    {
      name: "hosts",
      label: "May be sent to",
      kind: "list",
      required: true,
      placeholder: "api.example.com",
      hint: "One host or host:port on each line. HTTP steps read the value as {{ $key.NAME }}.",
    },
  ],
};

/** An empty field is null, which clears its setting. */
export function readSettings(type: IntegrationType, { text, checked }: FormValues): JsonObject {
  function read({ name, kind }: Setting) {
    const typed = text(name).trim();
    if (kind === "checkbox") return checked(name);
    if (kind === "list") return typed.split(/[\s,]+/).filter(Boolean);
    return typed === "" ? null : kind === "number" ? Number(typed) : typed;
  }
  return Object.fromEntries(SETTINGS_OF[type].map((setting) => [setting.name, read(setting)]));
}

export function SettingFields({ type, saved }: { type: IntegrationType; saved: JsonObject }) {
  return SETTINGS_OF[type].map(({ name, label, hint, kind, options, initial, ...rest }) => {
    if (kind === "checkbox") {
      return <Checkbox key={name} name={name} label={label} hint={hint} defaultChecked={saved[name] === true} />;
    }
    const defaultValue = name in saved ? [saved[name]].flat().join("\n") : initial;
    const control = { ...VERBATIM, ...rest, defaultValue };
    return (
      <Field key={name} name={name} label={label} hint={hint}>
        {options ? (
          <Select defaultValue={defaultValue}>
            {Object.entries(options).map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </Select>
        ) : kind === "lines" || kind === "list" ? (
          <Textarea {...control} rows={2} />
        ) : (
          <Input {...control} type={kind ?? "text"} />
        )}
      </Field>
    );
  });
}
