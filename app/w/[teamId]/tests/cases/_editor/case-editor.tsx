"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { Checkbox, Field, Input } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { useAction } from "@/app/_ui/use-act";
import { useWorkspace } from "@/app/_ui/workspace";
import type { BrowserSpec } from "@/lib/browser/steps";
import type { ApiRequest } from "@/lib/cases/api/spec";
import { pagesOf } from "@/lib/links";
import type { Schema } from "../../../workflows/[workflowId]/_builder/form/schema";
import { saveCase } from "../../../workflows/[workflowId]/cases/actions";
import { SaveBar } from "../../_parts/save-bar";
import { useRowNumbers } from "../../_parts/use-row-numbers";
import { Requests } from "./requests";
import type { StepDraft } from "./step-draft";
import { Steps } from "./steps";

interface Draft {
  name: string;
  description: string;
  requests?: ApiRequest[];
  steps?: StepDraft[];
  evidence?: BrowserSpec["evidence"];
}

interface Props {
  /** Absent for a new case. */
  saved?: { caseId: number; baseVersion: number };
  /** The draft, as text: React would drop a `__proto__` key from a request's body. */
  json: string;
  requestSchema: Schema;
  resolved?: [words: string, step: string][];
  mayEdit: boolean;
}

export function CaseEditor({ saved, json, requestSchema, resolved, mayEdit }: Props) {
  const [router, { teamId = "" }] = [useRouter(), useWorkspace()];
  const [draft, setDraft] = useState(() => JSON.parse(json) as Draft);
  const patch = (changes: Partial<Draft>) => setDraft({ ...draft, ...changes });
  const call = useAction(saveCase, {
    success: "Case saved",
    refresh: saved !== undefined,
    onDone: ({ id }) => saved ?? router.replace(pagesOf(teamId).testCase(id)),
  });
  return (
    <Form guarded call={useRowNumbers(call)} input={() => ({ teamId, ...saved, json: JSON.stringify(draft) })}>
      <fieldset disabled={!mayEdit} className="min-w-0 space-y-5">
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Name" name="name">
            <Input required value={draft.name} onChange={({ target }) => patch({ name: target.value })} />
          </Field>
          <Field label="Description" name="description">
            <Input value={draft.description} onChange={({ target }) => patch({ description: target.value })} />
          </Field>
        </div>
        {draft.requests && (
          <Requests schema={requestSchema} items={draft.requests} onChange={(requests) => patch({ requests })} />
        )}
        {draft.steps && (
          <>
            <Steps items={draft.steps} resolved={new Map(resolved)} onChange={(steps) => patch({ steps })} />
            <Checkbox
              label="Keep evidence when it passes too"
              hint="A screenshot of every step, and the trace. A failure always has its own."
              checked={draft.evidence === "always"}
              onChange={({ target }) => patch({ evidence: target.checked ? "always" : "failure" })}
            />
          </>
        )}
      </fieldset>
      {mayEdit && <SaveBar>Save case</SaveBar>}
    </Form>
  );
}
