"use client";

import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { addDays } from "@/lib/add-days";
import type { Test } from "@/lib/insights/tests";
import { LIMITS } from "@/lib/limits";
import { OwnerField } from "../_decisions/owner-field";
import { useTrends } from "../_sections/context";

interface Props {
  test: Test;
  open: boolean;
  onOpenChange(open: boolean): void;
}

export function OwnerDialog({ test: { testId, name, owner }, ...openable }: Props) {
  return (
    <Prompt {...openable} title="Who looks after this test?" description={name}>
      <ActForm
        name="set_test_owner"
        input={({ text }) => ({ testId, owner: text("owner").trim() || null })}
        success="Owner saved"
        onDone={() => openable.onOpenChange(false)}
      >
        <OwnerField defaultValue={owner ?? ""} hint="Leave it empty for the owner that its reports give, if any." />
        <DialogActions>
          <Submit>Save</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}

export function QuarantineDialog({ test: { testId, name, owner, quarantine }, ...openable }: Props) {
  const { today } = useTrends();
  return (
    <Prompt
      {...openable}
      title="Quarantine this test"
      description={`“${name}” will still run and count, but will block no publish until the quarantine ends.`}
    >
      <ActForm
        name="quarantine_test"
        input={({ text }) => ({ testId, owner: text("owner"), reason: text("reason"), until: text("until") })}
        success="Test quarantined"
        onDone={() => openable.onOpenChange(false)}
      >
        <Field label="Reason" name="reason">
          <Input required autoComplete="off" maxLength={500} defaultValue={quarantine?.reason} />
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <OwnerField required defaultValue={quarantine?.owner ?? owner ?? ""} />
          <Field label="Last day" name="until">
            <Input
              required
              type="date"
              min={today}
              max={addDays(today, LIMITS.quarantineDays)}
              defaultValue={quarantine?.until ?? addDays(today, 14)}
            />
          </Field>
        </div>
        <DialogActions>
          <Submit>Quarantine</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}
