"use client";

import { Snowflake } from "lucide-react";
import { useRouter } from "next/navigation";
import { Button } from "@/app/_ui/button";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { formatDay } from "@/app/_ui/format";
import { pagesOf } from "@/lib/links";
import { useTrends } from "../_sections/context";
import type { Scope } from "../scope";

export function NewReview({
  scope: { teamId, from, to, timeZone: _zone, workInProgress: _line, ...filters },
}: {
  scope: Scope;
}) {
  const router = useRouter();
  const { today } = useTrends();
  const filtered = Object.keys(filters).length > 0 ? ", with the filters that are set" : "";
  return (
    <Prompt
      title="Start a review"
      description={`Freezes the period’s figures${filtered}. Every member can read it, so private workflows are left out.`}
      trigger={
        <Button variant="primary">
          <Snowflake />
          Start a review
        </Button>
      }
    >
      <ActForm
        name="create_quality_review"
        input={({ text }) => ({ ...filters, title: text("title"), from: text("from"), to: text("to") })}
        refresh={false}
        onDone={({ reviewId }) => router.push(pagesOf(teamId).qualityReview(reviewId))}
      >
        <Field label="Title" name="title">
          <Input required maxLength={120} autoComplete="off" defaultValue={`Quality review, ${formatDay(today)}`} />
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <Field label="First day" name="from">
            <Input required type="date" defaultValue={from} />
          </Field>
          <Field label="Last day" name="to">
            <Input required type="date" defaultValue={to} />
          </Field>
        </div>
        <DialogActions>
          <Submit>Freeze and open</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}
