"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { Field, Fieldset, Input, Radio } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Section } from "@/app/_ui/page";
import type { JsonObject } from "@/lib/json";
import { type Draft, type Outline } from "../outline";
import { Failure, Output } from "./expected-ending";
import { Route } from "./expected-route";
import { Writes } from "./expected-writes";
import { JsonField } from "./json-field";
import { Mocks } from "./mocks";
import { OPTION } from "./parts";
import { Reviews } from "./reviews";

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
    <Form
      guarded
      call={call}
      input={(): Draft => (draft.expectedFailure ? { ...draft, assertionMode: "none" } : draft)}
    >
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
