"use client";

import { DialogActions } from "@/app/_ui/dialog";
import { Field, Fieldset, Input, Radio, Textarea } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { useCloseSheet } from "@/app/_ui/url-sheet";
import type { ResultOf } from "@/lib/operations/catalogue";

type Note = ResultOf<"get_test_note">;

export function NoteForm({ note, mayEdit }: { note?: Note; mayEdit: boolean }) {
  return (
    <ActForm
      guarded
      name={note ? "update_test_note" : "create_test_note"}
      input={({ text }) => ({
        name: text("name"),
        text: text("text"),
        ...(note ? { noteId: note.noteId } : { kind: text("kind") as Note["kind"] }),
      })}
      success="Note saved"
      onDone={useCloseSheet()}
    >
      <Field label="Name" name="name">
        <Input required readOnly={!mayEdit} defaultValue={note?.name} />
      </Field>
      {!note && (
        <Fieldset legend="Kind">
          <Radio name="kind" value="knowledge" label="Knowledge" hint="What you know about the site." defaultChecked />
          <Radio name="kind" value="persona" label="Persona" hint="Who a test acts as." />
        </Fieldset>
      )}
      <Field label="Text" name="text" hint="It is sent to the workspace's model, so put no password in it.">
        <Textarea required readOnly={!mayEdit} rows={12} defaultValue={note?.text} />
      </Field>
      {mayEdit && (
        <DialogActions>
          <Submit>Save note</Submit>
        </DialogActions>
      )}
    </ActForm>
  );
}
