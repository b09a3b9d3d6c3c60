"use client";

import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Fieldset, Input, Radio } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { LIMITS } from "@/lib/limits";
import { useTrends } from "../_sections/context";
import { DecisionFields, decisionIn } from "./decision-dialog";
import { type Decision, STATUSES } from "./status";

export function UpdateDecision({ decision }: { decision: Decision }) {
  const [open, setOpen] = useState(false);
  if (!useTrends().mayEdit) return null;
  return (
    <Prompt
      open={open}
      onOpenChange={setOpen}
      title="Update the decision"
      description="An open decision comes back at every review, until it is done or dropped."
      trigger={
        <Button size="sm" className="print:hidden" aria-label={`Update: ${decision.text}`}>
          Update
        </Button>
      }
    >
      <ActForm
        name="update_quality_decision"
        input={(values) => ({
          decisionId: decision.decisionId,
          status: values.text("status") as Decision["status"],
          note: values.text("note").trim() || null,
          ...decisionIn(values),
        })}
        success="Decision updated"
        onDone={() => setOpen(false)}
      >
        <Fieldset legend="Status">
          <div className="flex gap-5">
            {Object.entries(STATUSES).map(([status, { label }]) => (
              <Radio
                key={status}
                name="status"
                value={status}
                label={label}
                defaultChecked={status === decision.status}
              />
            ))}
          </div>
        </Fieldset>
        <Field label="What became of it" name="note">
          <Input autoComplete="off" maxLength={LIMITS.decisionChars} defaultValue={decision.note ?? ""} />
        </Field>
        <DecisionFields {...decision} />
        <DialogActions>
          <Submit>Save</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}
