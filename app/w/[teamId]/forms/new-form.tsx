"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { Button } from "@/app/_ui/button";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { SAMPLE_FORM } from "@/lib/forms/sample";
import { pagesOf } from "@/lib/links";

export function NewForm({ teamId }: { teamId: string }) {
  const router = useRouter();
  const trigger = (
    <Button variant="primary">
      <Plus />
      New form
    </Button>
  );
  return (
    <Prompt title="New form" description="It starts as a sample of four pages, for you to edit." trigger={trigger}>
      <ActForm
        name="create_form"
        input={({ text }) => ({ definition: { ...SAMPLE_FORM, name: text("name").trim() || SAMPLE_FORM.name } })}
        refresh={false}
        onDone={({ formId }) => router.push(pagesOf(teamId).form(formId))}
      >
        <Field label="Name" name="name">
          <Input maxLength={120} autoComplete="off" placeholder={SAMPLE_FORM.name} />
        </Field>
        <DialogActions>
          <Submit>Create</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}
