"use client";

import Link from "next/link";
import { useState } from "react";
import { Field, Input, Select, Textarea, VERBATIM } from "@/app/_ui/field";
import { ActForm, type FormValues, Submit } from "@/app/_ui/form";
import { useWorkspace } from "@/app/_ui/workspace";
import type { ResultOf } from "@/lib/operations/catalogue";

export type Settings = NonNullable<ResultOf<"get_weekly_summary">["settings"]>;

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** Takes a list as mail programs copy it, with or without names: `Ada <ada@example.com>; bo@example.com`. */
const addressesIn = (text: string) =>
  text
    .replace(/(?:"[^"]*"|[^"<>,;@\n])*<([^<>]*)>/g, " $1 ")
    .split(/[\s,;]+/)
    .filter(Boolean);

function Through(props: { label: string; names: string[]; value: string; onChange(name: string): void }) {
  const { label, names, value, onChange } = props;
  return (
    <Field label={label}>
      <Select value={value} onChange={(event) => onChange(event.target.value)}>
        <option value="">Do not send</option>
        {[...new Set([...names, value])].filter(Boolean).map((name) => (
          <option key={name} value={name}>
            Through {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}

interface Props {
  settings: Settings | null;
  mailServers: string[];
  slackApps: string[];
  integrationsPath: string;
}

export function SummaryForm({ settings, mailServers, slackApps, integrationsPath }: Props) {
  const { timeZone } = useWorkspace();
  const [mailServer, setMailServer] = useState(settings?.email?.integration ?? "");
  const [slackApp, setSlackApp] = useState(settings?.slack?.integration ?? "");
  const input = ({ number, text }: FormValues) => ({
    weekday: number("weekday"),
    hour: number("hour"),
    email: mailServer ? { integration: mailServer, to: addressesIn(text("email")) } : null,
    slack: slackApp ? { integration: slackApp, channel: text("slack") } : null,
  });
  return (
    <ActForm name="set_weekly_summary" input={input} success="The weekly summary is on">
      <div className="grid grid-cols-2 gap-3">
        <Field label="Every" name="weekday">
          <Select defaultValue={settings?.weekday ?? 1}>
            {WEEKDAYS.map((day, index) => (
              <option key={day} value={index + 1}>
                {day}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="At" name="hour" hint={timeZone.replaceAll("_", " ")}>
          <Select defaultValue={settings?.hour ?? 9}>
            {Array.from({ length: 24 }, (_, hour) => (
              <option key={hour} value={hour}>
                {String(hour).padStart(2, "0")}:00
              </option>
            ))}
          </Select>
        </Field>
      </div>
      <Through label="Email" names={mailServers} value={mailServer} onChange={setMailServer} />
      {mailServer && (
        <Field label="Recipients" name="email" hint="One to a line, or with commas. They see each other's addresses.">
          <Textarea required rows={3} defaultValue={settings?.email?.to.join("\n")} {...VERBATIM} />
        </Field>
      )}
      <Through label="Slack" names={slackApps} value={slackApp} onChange={setSlackApp} />
      {slackApp && (
        <Field label="Channel" name="slack">
          <Input required placeholder="#quality" defaultValue={settings?.slack?.channel} {...VERBATIM} />
        </Field>
      )}
      <p className="text-xs text-muted">
        Add a mail server or a Slack app under{" "}
        <Link href={integrationsPath} prefetch={false} className="link">
          Integrations
        </Link>
        .
      </p>
      <Submit>Save</Submit>
    </ActForm>
  );
}
