"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/app/_ui/button";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";

export function NewStore() {
  const [open, setOpen] = useState(false);
  return (
    <Prompt
      trigger={
        <Button variant="primary">
          <Plus />
          Add Data Store
        </Button>
      }
      open={open}
      onOpenChange={setOpen}
      title="Add a Data Store"
      description="Steps find it by its name, which cannot be changed later."
    >
      <ActForm
        name="create_data_store"
        input={({ text }) => ({ name: text("name") })}
        success="Data Store added"
        onDone={() => setOpen(false)}
      >
        <Field label="Name" name="name">
          <Input required autoComplete="off" placeholder="customers" />
        </Field>
        <DialogActions>
          <Submit>Create store</Submit>
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}
