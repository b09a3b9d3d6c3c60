"use client";

import { Plus, Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Fieldset, Input, Radio } from "@/app/_ui/field";
import { ActForm, Form, type FormValues, Submit } from "@/app/_ui/form";
import { tooLarge } from "@/app/_ui/too-large";
import { useAction } from "@/app/_ui/use-act";
import { pagesOf } from "@/lib/links";
import { STARTERS } from "@/lib/workflows/starters";
import { importWorkflow } from "./actions";

function useOpening(teamId: string) {
  const router = useRouter();
  return {
    refresh: false,
    onDone: ({ workflowId }: { workflowId: string }) => router.push(pagesOf(teamId).workflow(workflowId)),
  };
}

function definitionOf({ text }: FormValues) {
  const start = STARTERS.find(({ definition }) => definition.name === text("starter"))?.definition;
  return { definition: { steps: [], ...start, name: text("name").trim() || (start?.name ?? "Untitled workflow") } };
}

export function NewWorkflow({ teamId }: { teamId: string }) {
  const trigger = (
    <Button variant="primary">
      <Plus />
      New workflow
    </Button>
  );
  return (
    <Prompt
      title="New workflow"
      description="It is a draft, so nothing runs until you test or publish it."
      trigger={trigger}
    >
      <ActForm name="create_workflow" input={definitionOf} {...useOpening(teamId)}>
        <Field label="Name" name="name">
          <Input maxLength={200} autoComplete="off" placeholder="Optional" />
        </Field>
        <Fieldset legend="Start from">
          <Radio name="starter" value="" defaultChecked label="Nothing" hint="An empty canvas." />
          {STARTERS.map(({ summary, definition: { name } }) => (
            <Radio key={name} name="starter" value={name} label={name} hint={summary} />
          ))}
        </Fieldset>
        <DialogActions>
          <Submit>Create</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}

function ImportForm({ teamId }: { teamId: string }) {
  const [chosen, choose] = useState<Blob>(() => new Blob());
  const send = async (file: Blob) =>
    tooLarge(file, "Remove its indentation, or shorten its sample outputs.") ?? importWorkflow(teamId, file);
  return (
    <Form call={useAction(send, useOpening(teamId))} input={() => chosen}>
      <Field label="File">
        <Input
          type="file"
          required
          accept=".json,.txt,application/json"
          className="h-auto py-1.5 file:mr-3 file:font-medium"
          onChange={({ target }) => choose(target.files?.[0] ?? new Blob())}
        />
      </Field>
      <DialogActions>
        <Submit>Import</Submit>
      </DialogActions>
    </Form>
  );
}

export function ImportWorkflow({ teamId }: { teamId: string }) {
  const trigger = (
    <Button>
      <Upload />
      Import
    </Button>
  );
  return (
    <Prompt
      title="Import a workflow"
      description="A JSON file becomes a new draft. Its steps are imported, and no test cases."
      trigger={trigger}
    >
      <ImportForm teamId={teamId} />
    </Prompt>
  );
}
