"use client";

import clsx from "clsx";
import { DialogActions } from "@/app/_ui/dialog";
import { EditSheet } from "@/app/_ui/edit-sheet";
import { Field, Input, Textarea } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { COVERS_ROW } from "@/app/_ui/table";
import { useAction } from "@/app/_ui/use-act";
import { useWorkspace } from "@/app/_ui/workspace";
import { formatBytes, LIMITS } from "@/lib/limits";
import { saveRow } from "./actions";

interface Props {
  store: string;
  row?: { key: string; json: string };
}

function RowForm({ store, row, onDone }: Props & { onDone(): void }) {
  const { teamId } = useWorkspace();
  return (
    <Form
      call={useAction(saveRow, { success: "Row saved", onDone })}
      input={({ text }) => ({
        teamId,
        store,
        key: row?.key ?? text("key"),
        json: text("value"),
        replace: row !== undefined,
      })}
    >
      <Field label="Key" name="key">
        <Input required autoComplete="off" readOnly={row !== undefined} defaultValue={row?.key} className="font-mono" />
      </Field>
      <Field
        label="Value"
        name="value"
        hint={`Any JSON, up to ${formatBytes(LIMITS.storeValueBytes)}. Text goes in double quotes.`}
      >
        <Textarea
          required
          rows={14}
          spellCheck={false}
          defaultValue={row && JSON.stringify(JSON.parse(row.json), null, 2)}
          className="font-mono text-xs/5"
        />
      </Field>
      <DialogActions>
        <Submit>Save row</Submit>
      </DialogActions>
    </Form>
  );
}

/** Adds a row, or edits the one given. */
export function RowSheet({ store, row }: Props) {
  const trigger = row && (
    <button data-row-link className={clsx(COVERS_ROW, "font-mono text-xs font-medium")}>
      {row.key}
    </button>
  );
  return (
    <EditSheet noun="row" name={row && "row"} trigger={trigger} description={`In “${store}”`} wide>
      {(close) => <RowForm store={store} row={row} onDone={close} />}
    </EditSheet>
  );
}
