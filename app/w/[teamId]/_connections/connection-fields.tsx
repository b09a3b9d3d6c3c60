"use client";

import { Field, Input, Select } from "@/app/_ui/field";
import type { FormValues } from "@/app/_ui/form";
import { count } from "@/app/_ui/format";
import { GrantFields, readGrant } from "@/app/_ui/grant-fields";
import { Time } from "@/app/_ui/time";
import type { Grant } from "@/lib/access/grants";
import type { Level } from "@/lib/access/levels";
import { formatBytes, LIMITS } from "@/lib/limits";
import type { ResultOf } from "@/lib/operations/catalogue";
import { readWorkflowIds, WorkflowPicker } from "./workflow-picker";

export type ListedConnection = ResultOf<"list_connections">["items"][number];

const EXPIRY_DAYS = [1, 7, 30, 90, 365];
const DAY_MS = 86_400_000;
const BUDGETS = [16, 32, 64, 128, 192].map((kib) => kib * 1024);

export function readConnection(values: FormValues) {
  const expiry = values.text("expiresAt");
  return {
    name: values.text("name"),
    ...readGrant<Level>(values),
    workflowIds: readWorkflowIds(values),
    responseBytes: values.number("responseBytes"),
    ...(expiry !== "keep" && {
      expiresAt: expiry === "never" ? null : new Date(Date.now() + Number(expiry) * DAY_MS).toISOString(),
    }),
  };
}

/** A connection's settings: of a new one, or of `held`. */
export function ConnectionFields({ most, held }: { most: Grant; held?: ListedConnection }) {
  const budget = held?.responseBytes ?? LIMITS.defaultResponseBytes;
  return (
    <>
      <Field label="Name" name="name" hint="The client and the machine, so that people know it in Runs and Activity.">
        <Input
          required
          maxLength={120}
          autoComplete="off"
          defaultValue={held?.name}
          placeholder="Claude Code on my laptop"
        />
      </Field>
      <GrantFields most={most} held={held} withAdmin={held?.kind !== "oauth"} />
      <WorkflowPicker held={held?.workflowIds ?? null} />
      <div className="grid gap-4 sm:grid-cols-2">
        <Field
          label="Expires"
          name="expiresAt"
          hint={
            held?.expiresAt && (
              <>
                Now set to <Time value={held.expiresAt} style="day" />.
              </>
            )
          }
        >
          <Select defaultValue={held ? (held.expiresAt ? "keep" : "never") : 90}>
            {held?.expiresAt && <option value="keep">No change</option>}
            {EXPIRY_DAYS.map((days) => (
              <option key={days} value={days}>
                In {count(days, "day")}
              </option>
            ))}
            <option value="never">Never</option>
          </Select>
        </Field>
        <Field label="Response budget" name="responseBytes" hint="The largest answer over MCP.">
          <Select defaultValue={budget}>
            {[...new Set([...BUDGETS, budget])].map((bytes) => (
              <option key={bytes} value={bytes}>
                {formatBytes(bytes)}
              </option>
            ))}
          </Select>
        </Field>
      </div>
    </>
  );
}
