"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input } from "@/app/_ui/field";
import { ActForm, type FormValues, Submit } from "@/app/_ui/form";
import { addDays } from "@/lib/add-days";
import { LIMITS } from "@/lib/limits";
import { useTrends } from "../_sections/context";
import { OwnerField } from "./owner-field";

export const decisionIn = ({ text }: FormValues) => ({
  text: text("text"),
  owner: text("owner"),
  dueOn: text("dueOn"),
});

export function DecisionFields(given: { text?: string; owner?: string | null; dueOn: string }) {
  return (
    <>
      <Field label="Decision" name="text">
        <Input required autoComplete="off" maxLength={LIMITS.decisionChars} defaultValue={given.text} />
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <OwnerField required defaultValue={given.owner ?? ""} />
        <Field label="Due" name="dueOn">
          <Input required type="date" defaultValue={given.dueOn} />
        </Field>
      </div>
    </>
  );
}

interface Props {
  open: boolean;
  onOpenChange(open: boolean): void;
  test?: { testId: string; name: string; owner: string | null };
}

export function DecisionDialog({ test, ...openable }: Props) {
  const { reviewId, today } = useTrends();
  if (!reviewId) return null;
  return (
    <Prompt
      {...openable}
      title="Record a decision"
      description={
        test
          ? `The next review opens with it, and with how “${test.name}” does by then.`
          : "The next review opens with what became of it."
      }
    >
      <ActForm
        name="create_quality_decision"
        input={(values) => ({ reviewId, testId: test?.testId, ...decisionIn(values) })}
        success="Decision recorded"
        onDone={() => openable.onOpenChange(false)}
      >
        <DecisionFields owner={test?.owner} dueOn={addDays(today, 7)} />
        <DialogActions>
          <Submit>Record</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}

export function DecideButton({ test }: Pick<Props, "test">) {
  const [open, setOpen] = useState(false);
  if (!useTrends().mayDecide) return null;
  return (
    <>
      <Button size="sm" className="print:hidden" onClick={() => setOpen(true)}>
        <Plus />
        Record a decision
      </Button>
      <DecisionDialog test={test} open={open} onOpenChange={setOpen} />
    </>
  );
}
