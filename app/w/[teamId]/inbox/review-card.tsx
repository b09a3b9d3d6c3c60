"use client";

import Link from "next/link";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { JsonView } from "@/app/_ui/code";
import { Checkbox, Field, Input, Select, Textarea } from "@/app/_ui/field";
import { ActForm, type FormValues, Submit } from "@/app/_ui/form";
import { Card, Facts } from "@/app/_ui/page";
import { Time } from "@/app/_ui/time";
import { isJsonObject } from "@/lib/json";
import { pagesOf } from "@/lib/links";
import type { ResultOf } from "@/lib/operations/catalogue";
import type { ReviewField } from "@/lib/steps/human/review";

type Review = ResultOf<"list_reviews">["items"][number];

function Details({ value }: { value: unknown }) {
  if (typeof value !== "object") return <p className="whitespace-pre-wrap">{String(value)}</p>;
  if (!isJsonObject(value) || Object.values(value).some((item) => typeof item === "object"))
    return <JsonView label="Details" value={value} />;
  return <Facts facts={Object.fromEntries(Object.entries(value).map(([name, item]) => [name, String(item)]))} />;
}

function Question({ field: { name, label = name, type, options = [], required } }: { field: ReviewField }) {
  if (type === "boolean") return <Checkbox name={name} label={label} />;
  return (
    <Field name={name} label={required ? label : `${label} (optional)`}>
      {type === "choice" ? (
        <Select>
          {["", ...options].map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </Select>
      ) : (
        <Input type={type === "number" ? "number" : "text"} step="any" />
      )}
    </Field>
  );
}

function answersOf(fields: ReviewField[], form: FormValues) {
  const given = fields.filter(({ name, type }) => type === "boolean" || form.text(name) !== "");
  const read = ({ name, type }: ReviewField) =>
    type === "boolean" ? form.checked(name) : type === "number" ? form.number(name) : form.text(name);
  return Object.fromEntries(given.map((field) => [field.name, read(field)]));
}

export function ReviewCard({ teamId, review }: { teamId: string; review: Review }) {
  const { reviewId, title, details, fields = [], assignee } = review;
  const [decision, setDecision] = useState<"approved" | "rejected">("approved");
  return (
    <Card className="divide-y">
      <div className="space-y-1 p-4">
        <h3 className="font-semibold">{title}</h3>
        <p className="text-muted">
          <Link href={pagesOf(teamId).run(review.executionId)} className="underline">
            {review.workflowName}
          </Link>{" "}
          · for {assignee || "any member"} · <Time value={review.askedAt} />
        </p>
      </div>
      {details !== undefined && details !== null && (
        <div className="p-4">
          <Details value={details} />
        </div>
      )}
      <ActForm
        name="answer_review"
        className="p-4"
        // No field of a review's own can be named with a leading underscore.
        input={(form) => ({ reviewId, decision, comment: form.text("_comment"), values: answersOf(fields, form) })}
        success="Answered. The run goes on."
      >
        {/* The default button: being disabled, it keeps Enter in a field from answering. */}
        <Button type="submit" disabled hidden className="hidden" />
        <div className="max-w-xl space-y-4">
          {fields.map((field) => (
            <Question key={field.name} field={field} />
          ))}
          <Field label="Comment (optional)" name="_comment">
            <Textarea rows={2} />
          </Field>
        </div>
        <div className="flex justify-end gap-2">
          <Submit variant="secondary" onClick={() => setDecision("rejected")}>
            Reject
          </Submit>
          <Submit onClick={() => setDecision("approved")}>Approve</Submit>
        </div>
      </ActForm>
    </Card>
  );
}
