"use client";

import type { ReactNode } from "react";
import { Checkbox, Field, Input, Select } from "@/app/_ui/field";
import { ActForm, type FormValues, Submit } from "@/app/_ui/form";
import { STORE_LABELS } from "@/app/_ui/grant-fields";
import { DATA_STORE_LEVELS, LEVEL_DETAILS, LEVELS } from "@/lib/access/levels";
import type { Safeguards } from "@/lib/access/safeguards";

type Numeric = { [Name in keyof Safeguards]: Safeguards[Name] extends number ? Name : never }[keyof Safeguards];

const LIMIT_HINTS: Record<Numeric, string> = {
  maxConcurrentRuns: "A run that waits for a person holds no slot.",
  requestsPerMinute: "For each connection.",
  monthlyStepCredits: "A preview spends none.",
  monthlyAiTokens: "For the workspace’s models.",
  runRetentionDays: "Older runs are deleted. Activity is kept for good.",
};
const LIMITS = Object.keys(LIMIT_HINTS) as Numeric[];

function Group({ title, text, children }: { title: string; text: string; children: ReactNode }) {
  return (
    <div role="group" aria-label={title} className="grid gap-x-8 gap-y-4 border-b pb-5 md:grid-cols-3">
      <div>
        <h3 className="font-medium">{title}</h3>
        <p className="mt-0.5 text-muted">{text}</p>
      </div>
      <div className="grid gap-4 sm:grid-cols-2 md:col-span-2">{children}</div>
    </div>
  );
}

export function SafeguardsForm({ saved, labels }: { saved: Safeguards; labels: Record<keyof Safeguards, string> }) {
  /** Only what was edited is sent, so that this form does not undo another admin's change. */
  function edits({ text, number, checked }: FormValues) {
    const typed = {
      ...Object.fromEntries(LIMITS.map((name) => [name, number(name)])),
      memberLevel: text("memberLevel"),
      memberDataStoreData: text("memberDataStoreData"),
      memberAllowSecrets: checked("memberAllowSecrets"),
      publishGate: checked("publishGate"),
    };
    return Object.fromEntries(
      Object.entries(typed).filter(([name, value]) => value !== saved[name as keyof Safeguards]),
    );
  }
  return (
    <ActForm name="update_safeguards" input={edits} success="Safeguards saved" className="p-4">
      <Group title="Limits" text="Runs, credits and tokens count only what connections start.">
        {LIMITS.map((name) => (
          <Field key={name} label={labels[name]} name={name} hint={LIMIT_HINTS[name]}>
            <Input key={saved[name]} type="number" required defaultValue={saved[name]} className="tabular-nums" />
          </Field>
        ))}
      </Group>
      <Group title="What a member may grant" text="Only an admin can give a connection more.">
        <Field label={labels.memberLevel} name="memberLevel">
          <Select key={saved.memberLevel} defaultValue={saved.memberLevel}>
            {LEVELS.filter((level) => level !== "admin").map((level) => (
              <option key={level} value={level}>
                {LEVEL_DETAILS[level].label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={labels.memberDataStoreData} name="memberDataStoreData">
          <Select key={saved.memberDataStoreData} defaultValue={saved.memberDataStoreData}>
            {DATA_STORE_LEVELS.map((level) => (
              <option key={level} value={level}>
                {STORE_LABELS[level]}
              </option>
            ))}
          </Select>
        </Field>
        <Checkbox
          key={String(saved.memberAllowSecrets)}
          name="memberAllowSecrets"
          className="sm:col-span-2"
          label={labels.memberAllowSecrets}
          hint="A member may let their connections’ tests use workspace secrets."
          defaultChecked={saved.memberAllowSecrets}
        />
      </Group>
      <Group title="Publishing" text="It binds people as well as connections.">
        <Checkbox
          key={String(saved.publishGate)}
          name="publishGate"
          className="sm:col-span-2"
          label={labels.publishGate}
          hint="A revision publishes only once every test case of its workflow has passed on it."
          defaultChecked={saved.publishGate}
        />
      </Group>
      <div className="flex justify-end">
        <Submit>Save safeguards</Submit>
      </div>
    </ActForm>
  );
}
