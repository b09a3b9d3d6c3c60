"use client";

import { createWorkspace } from "@/app/_account/actions";
import { Field, Input } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { useAction } from "@/app/_ui/use-act";

export function WorkspaceForm() {
  return (
    <Form
      call={useAction(createWorkspace)}
      input={({ text }) => ({ name: text("name"), timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone })}
    >
      <Field label="Workspace name" name="name" hint="You will be its owner.">
        <Input autoComplete="organization" required autoFocus />
      </Field>
      <Submit className="w-full">Create workspace</Submit>
    </Form>
  );
}
