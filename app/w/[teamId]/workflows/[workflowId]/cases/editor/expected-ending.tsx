"use client";

import { Choose } from "@/app/_ui/choose";
import { Checkbox, Field, Fieldset, Input, Radio } from "@/app/_ui/field";
import { parsePath } from "@/lib/cases/paths";
import type { AssertionMode } from "@/lib/cases/spec";
import { type Draft, type Outline, placeName } from "../outline";
import { CheckedField, JsonField } from "./json-field";
import { OPTION } from "./parts";

const MODES: [AssertionMode, string, string][] = [
  ["none", "None", "The output is not compared."],
  ["contains", "Contains", "It has these values, and may have more keys."],
  ["exact", "Exact", "It is exactly this."],
];

interface PartProps {
  draft: Draft;
  outline: Outline;
  patch(changes: Partial<Draft>): void;
}

export function Output({ draft, patch }: PartProps) {
  function takePaths(text: string) {
    const ignorePaths = text.split("\n").flatMap((line) => line.trim() || []);
    const wrong = ignorePaths.find((path) => !parsePath(path));
    return wrong ? `“${wrong}” is not a path, such as id or items[*].createdAt.` : void patch({ ignorePaths });
  }
  return (
    <>
      <Fieldset legend="How the output is checked">
        <div className="grid gap-2 sm:grid-cols-3">
          {MODES.map(([mode, label, hint]) => (
            <Radio
              key={mode}
              name="assertionMode"
              className={OPTION}
              {...{ label, hint }}
              checked={draft.assertionMode === mode}
              onChange={() => patch({ assertionMode: mode })}
            />
          ))}
        </div>
      </Fieldset>
      {draft.assertionMode !== "none" && (
        <>
          <JsonField
            label="Expected output"
            name="expectedOutput"
            hint="Lists must have the same length and order."
            required
            value={draft.expectedOutput}
            onChange={(expectedOutput) => patch({ expectedOutput })}
          />
          <CheckedField
            label="Ignored paths"
            name="ignorePaths"
            hint="Parts of the output that vary, one on each line."
            placeholder="items[*].createdAt"
            initial={draft.ignorePaths.join("\n")}
            take={takePaths}
          />
        </>
      )}
    </>
  );
}

export function Failure({ draft: { expectedFailure: failure }, outline, patch }: PartProps) {
  return (
    <>
      <Checkbox
        label="The run must fail"
        hint="For input that the workflow should refuse. There is then no output to check."
        checked={failure !== null}
        onChange={({ target }) => patch({ expectedFailure: target.checked ? {} : null })}
      />
      {failure && (
        <div className="grid gap-3 sm:grid-cols-2">
          <Choose
            label="At"
            value={failure.stepNumber ?? 0}
            options={[0, ...outline.steps.map(({ stepNumber }) => stepNumber)]}
            nameOf={(stepNumber) => (stepNumber ? placeName(outline, { stepNumber }) : "Any step")}
            onChange={(stepNumber) => patch({ expectedFailure: { ...failure, stepNumber: stepNumber || undefined } })}
          />
          <Field label="With the error code (optional)">
            <Input
              value={failure.code ?? ""}
              placeholder="INVALID_INPUT"
              onChange={({ target }) => patch({ expectedFailure: { ...failure, code: target.value || undefined } })}
            />
          </Field>
        </div>
      )}
    </>
  );
}
