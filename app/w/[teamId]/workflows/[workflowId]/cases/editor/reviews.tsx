"use client";

import { Choose } from "@/app/_ui/choose";
import { Checkbox, Field, Input } from "@/app/_ui/field";
import { Rows } from "@/app/_ui/rows";
import type { CaseSpec } from "@/lib/cases/spec";
import type { Json, JsonObject } from "@/lib/json";
import type { ReviewField } from "@/lib/steps/human/review";
import { stepAt } from "../outline";
import { Narrowed } from "./narrowed";
import { ChoosePlace, type ListProps } from "./parts";

type Review = CaseSpec["reviews"][number];

function Answer({ question, value, onChange }: { question: ReviewField; value?: Json; onChange(value?: Json): void }) {
  const { name, label = name, type, options = [] } = question;
  if (type === "boolean")
    return <Checkbox label={label} checked={value === true} onChange={({ target }) => onChange(target.checked)} />;
  if (type === "choice" && Array.isArray(options)) {
    const choice = { value: String(value ?? ""), options: ["", ...options] };
    return (
      <Choose
        label={label}
        {...choice}
        nameOf={(text) => text || "No answer"}
        onChange={(text) => onChange(text || undefined)}
      />
    );
  }
  return (
    <Field label={label}>
      <Input
        type={type === "number" ? "number" : "text"}
        step="any"
        defaultValue={String(value ?? "")}
        onChange={({ target }) =>
          onChange(target.value === "" ? undefined : type === "number" ? target.valueAsNumber : target.value)
        }
      />
    </Field>
  );
}

export function Reviews({ outline, executes, ...list }: ListProps<Review> & { executes: boolean }) {
  const steps = outline.steps.filter(({ effect }) => effect === "parks");
  const next = !executes && steps.find((step) => !list.items.some((review) => stepAt(outline, review) === step));
  return (
    <Rows
      {...list}
      title="Review answers"
      description={
        executes
          ? "In a real run only a person answers. Remove these, or use preview."
          : "A scripted answer to a Human Review, so that the case runs unattended."
      }
      noun="Answer"
      adds={{ "Add answer": next ? { stepNumber: next.stepNumber, decision: "approved" as const } : undefined }}
    >
      {(review, patch) => (
        <>
          <ChoosePlace
            label="Review"
            outline={outline}
            value={review}
            options={steps}
            onChange={({ stepNumber, workflowId }) =>
              patch({ stepNumber, workflowId, iterPath: undefined, values: undefined })
            }
          />
          <Choose<Review["decision"]>
            label="Decision"
            value={review.decision}
            options={["approved", "rejected"]}
            nameOf={(decision) => (decision === "approved" ? "Approve" : "Reject")}
            onChange={(decision) => patch({ decision })}
          />
          {stepAt(outline, review)?.questions.map((question) => (
            <Answer
              key={`${review.stepNumber} ${question.name}`}
              question={question}
              value={review.values?.[question.name]}
              onChange={(value) => patch({ values: { ...review.values, [question.name]: value } as JsonObject })}
            />
          ))}
          <Field label="Comment (optional)" className="col-span-full">
            <Input
              value={review.comment ?? ""}
              onChange={({ target }) => patch({ comment: target.value || undefined })}
            />
          </Field>
          <Narrowed iterPath={review.iterPath} />
        </>
      )}
    </Rows>
  );
}
