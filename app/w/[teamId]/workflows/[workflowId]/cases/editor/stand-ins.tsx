"use client";

import { Checkbox, Field, Input } from "@/app/_ui/field";
import type { CaseSpec, MOCK_FAILURES } from "@/lib/cases/spec";
import type { Json, JsonObject } from "@/lib/json";
import type { ReviewField } from "@/lib/steps/human/review";
import { stepAt } from "../outline";
import { JsonField } from "./json-field";
import { Choose, ChoosePlace, type ListProps, Rows } from "./rows";

type Mock = CaseSpec["mocks"][number];
type Review = CaseSpec["reviews"][number];

const OUTCOMES = {
  output: "Gives this output",
  STEP_FAILED: "Fails",
  HTTP_ERROR: "Fails with an HTTP error",
  SERVICE_ERROR: "Fails with a service’s error",
  CONNECTION_FAILED: "Fails to connect",
  STEP_TIMEOUT: "Times out",
  CODE_ERROR: "Fails in its code",
  NOT_FOUND: "Finds nothing",
} satisfies Record<"output" | (typeof MOCK_FAILURES)[number], string>;

function Narrowed({ iterPath, item, attempt }: Pick<Mock, "iterPath" | "item" | "attempt">) {
  const limits = [
    iterPath && `iteration ${iterPath}`,
    item !== undefined && `item ${item + 1}`,
    attempt && `try ${attempt}`,
  ];
  const words = limits.filter(Boolean).join(", ");
  return words && <p className="col-span-full text-xs text-muted">Only for {words}.</p>;
}

export function Mocks({ outline, ...list }: ListProps<Mock>) {
  const steps = outline.steps.filter(({ effect }) => effect !== "trigger" && effect !== "parks");
  const free = steps.filter((step) => !list.items.some((mock) => stepAt(outline, mock) === step));
  const next = free.find(({ effect }) => effect === "write") ?? free[0];
  return (
    <Rows
      {...list}
      title="Mocks"
      description="An output or a failure that stands in for a step."
      noun="Mock"
      adds={{ "Add mock": next && { stepNumber: next.stepNumber, output: {} } }}
    >
      {({ error, ...mock }, patch) => (
        <>
          <ChoosePlace
            label="Step"
            outline={outline}
            value={mock}
            options={steps}
            onChange={({ stepNumber, workflowId }) =>
              patch({ stepNumber, workflowId, key: undefined, iterPath: undefined, item: undefined })
            }
          />
          <Choose<keyof typeof OUTCOMES>
            label="What it does"
            value={error?.code ?? "output"}
            options={Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]}
            nameOf={(code) => OUTCOMES[code]}
            onChange={(code) =>
              patch(
                code === "output"
                  ? { output: {}, error: undefined }
                  : { output: undefined, error: { code, message: error?.message ?? "" } },
              )
            }
          />
          {error ? (
            <Field label="Error message" className="col-span-full">
              <Input
                required
                value={error.message}
                onChange={({ target }) => patch({ error: { ...error, message: target.value } })}
              />
            </Field>
          ) : (
            <JsonField
              label="Output"
              className="col-span-full"
              required
              value={mock.output}
              onChange={(output) => patch({ output })}
            />
          )}
          <Narrowed {...{ iterPath: mock.iterPath, item: mock.item, attempt: mock.attempt }} />
        </>
      )}
    </Rows>
  );
}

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
