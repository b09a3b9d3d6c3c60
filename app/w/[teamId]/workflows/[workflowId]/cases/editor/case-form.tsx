"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { Checkbox, Field, Fieldset, Input, Radio } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Section } from "@/app/_ui/page";
import { parsePath } from "@/lib/cases/paths";
import type { AssertionMode } from "@/lib/cases/spec";
import type { JsonObject } from "@/lib/json";
import { type Draft, type Outline, placeName } from "../outline";
import { Route, Writes } from "./assertions";
import { CheckedField, JsonField } from "./json-field";
import { Choose } from "./rows";
import { Mocks, Reviews } from "./stand-ins";

const MODES: [AssertionMode, string, string][] = [
  ["none", "None", "The output is not compared."],
  ["contains", "Contains", "It has these values, and may have more keys."],
  ["exact", "Exact", "It is exactly this."],
];

const OPTION = "rounded-lg border px-3 py-2! has-checked:border-accent has-checked:bg-subtle";

interface PartProps {
  draft: Draft;
  outline: Outline;
  patch(changes: Partial<Draft>): void;
}

function Output({ draft, patch }: PartProps) {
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

function Failure({ draft: { expectedFailure: failure }, outline, patch }: PartProps) {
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

interface Props {
  initial: Draft;
  outline: Outline;
  call: ComponentProps<typeof Form<Draft>>["call"];
  /** Without buttons, the form can only be read. */
  buttons?: ReactNode;
}

export function CaseForm({ initial, outline, call, buttons }: Props) {
  const [draft, setDraft] = useState(initial);
  const patch = (changes: Partial<Draft>) => setDraft((old) => ({ ...old, ...changes }));
  const part = { draft, outline, patch };
  const executes = draft.writeMode === "execute";
  return (
    <Form call={call} input={(): Draft => (draft.expectedFailure ? { ...draft, assertionMode: "none" } : draft)}>
      <fieldset disabled={!buttons} className="min-w-0 space-y-4 **:scroll-mb-20">
        <div className="grid gap-3 sm:grid-cols-2">
          <Field label="Name" name="name">
            <Input
              required
              autoComplete="off"
              value={draft.name}
              onChange={({ target }) => patch({ name: target.value })}
            />
          </Field>
          <Field label="What it is for (optional)" name="description">
            <Input
              autoComplete="off"
              value={draft.description}
              onChange={({ target }) => patch({ description: target.value })}
            />
          </Field>
        </div>
        <JsonField
          label="Input"
          name="input"
          hint="What the trigger receives."
          required
          object
          value={draft.input}
          onChange={(input) => patch({ input: input as JsonObject })}
        />
        {!draft.expectedFailure && <Output {...part} />}
        <Failure {...part} />
        <Fieldset legend="How it runs">
          <div className="grid gap-2 sm:grid-cols-2">
            <Radio
              name="writeMode"
              className={OPTION}
              label="Preview"
              hint="Sends no write, and costs no credits."
              checked={!executes}
              onChange={() => patch({ writeMode: "preview" })}
            />
            <Radio
              name="writeMode"
              className={OPTION}
              label="Execute"
              hint="Really sends its writes, and uses credits."
              checked={executes}
              onChange={() => patch({ writeMode: "execute" })}
            />
          </div>
        </Fieldset>
        <Mocks outline={outline} items={draft.mocks} onChange={(mocks) => patch({ mocks })} />
        <Reviews
          outline={outline}
          executes={executes}
          items={draft.reviews}
          onChange={(reviews) => patch({ reviews })}
        />
        <Route outline={outline} items={draft.expectedRoute} onChange={(expectedRoute) => patch({ expectedRoute })} />
        <Writes
          outline={outline}
          items={draft.expectedWrites}
          onChange={(expectedWrites) => patch({ expectedWrites })}
        />
        <div className="border-t pt-4">
          <Section title="Response and time">
            <JsonField
              label="Expected webhook response (optional)"
              name="expectedResponse"
              placeholder={'{ "status": 200, "body": {} }'}
              object
              value={draft.expectedResponse ?? undefined}
              onChange={(response) => patch({ expectedResponse: (response ?? null) as Draft["expectedResponse"] })}
            />
            <Field
              label="Fixed time (optional)"
              name="now"
              hint="What now() gives in templates, in place of the real time."
            >
              <Input
                placeholder="2030-01-31T09:00:00Z"
                value={draft.now ?? ""}
                onChange={({ target }) => patch({ now: target.value || null })}
              />
            </Field>
          </Section>
        </div>
      </fieldset>
      {buttons && (
        <div className="sticky -bottom-5 -mx-5 -mb-5 flex justify-end gap-2 rounded-b-xl border-t bg-surface px-5 py-3">
          {buttons}
        </div>
      )}
    </Form>
  );
}
