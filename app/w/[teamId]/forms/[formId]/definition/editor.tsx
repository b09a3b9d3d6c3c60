"use client";

import { useRouter } from "next/navigation";
import { useDeferredValue, useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { Badge } from "@/app/_ui/badge";
import { Button } from "@/app/_ui/button";
import { JsonView } from "@/app/_ui/code";
import { CodeEditor } from "@/app/_ui/code-editor";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Notice, RefusalNotice } from "@/app/_ui/notice";
import { Section } from "@/app/_ui/page";
import { ListSkeleton } from "@/app/_ui/states";
import { useAct } from "@/app/_ui/use-act";
import type { SavedForm } from "../saved-form";
import { check, Problems } from "./problems";
import { useDraft } from "./use-draft";

interface Props {
  saved: SavedForm;
  userId: string;
}

function Discard({ onDiscard }: { onDiscard(): void }) {
  const [open, setOpen] = useState(false);
  return (
    <Prompt
      title="Discard your changes?"
      description="The editor goes back to the newest revision."
      trigger={<Button>Discard</Button>}
      open={open}
      onOpenChange={setOpen}
    >
      <DialogActions>
        <Button variant="danger" onClick={onDiscard}>
          Discard
        </Button>
      </DialogActions>
    </Prompt>
  );
}

function Editing({ saved: { formId, revision, definition, may }, userId }: Props) {
  const router = useRouter();
  const [draft, setDraft] = useDraft(`form ${formId} ${userId}`);
  const savedText = useMemo(() => JSON.stringify(definition, null, 2), [definition]);
  const text = draft?.text ?? savedText;
  const checkedText = useDeferredValue(text);
  const { form, problems } = useMemo(() => check(checkedText), [checkedText]);

  const sent = useRef("");
  const { run, pending, error } = useAct("update_form", {
    success: "Saved",
    // What was typed while it saved stays, as an edit of the new revision.
    onDone: (result) =>
      setDraft((now) => (!now || now.text === sent.current ? undefined : { ...now, baseRevision: result.revision })),
  });
  const wasOvertaken = error?.code === "REVISION_CONFLICT";
  useEffect(() => void (wasOvertaken && router.refresh()), [wasOvertaken, error, router]);

  const isBehind = draft !== undefined && draft.baseRevision < revision && !pending;
  function save() {
    const checked = check(text).form;
    if (!checked || !draft) return;
    sent.current = text;
    run({ formId, baseRevision: Math.max(draft.baseRevision, revision), definition: checked.definition });
  }
  const type = (typed: string) =>
    setDraft((now) => (typed === savedText ? undefined : { text: typed, baseRevision: now?.baseRevision ?? revision }));

  const actions = may.edit && (
    <>
      {draft && <Badge tone="warn">Not saved</Badge>}
      {draft && <Discard onDiscard={() => setDraft(undefined)} />}
      <Button variant={isBehind ? "danger" : "primary"} disabled={!draft || !form} busy={pending} onClick={save}>
        {isBehind ? `Save over revision ${revision}` : "Save"}
      </Button>
    </>
  );
  return (
    <Section title="Definition" description="Checked as you type. Each save makes a revision." actions={actions}>
      {!wasOvertaken && <RefusalNotice error={error} />}
      {isBehind && (
        <Notice
          tone="warn"
          role="alert"
          title={`Revision ${revision} was saved while you edited revision ${draft.baseRevision}`}
        >
          Your text is not saved. Copy in what you need from theirs, then save over it, or discard yours.
        </Notice>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_20rem] lg:[&_.cm-editor]:max-h-[62vh]!">
        <CodeEditor
          language="json"
          label="Definition"
          rows={16}
          value={text}
          onChange={type}
          readOnly={!may.edit}
          invalid={!form}
        />
        <div className="min-w-0 space-y-4">
          <Problems problems={problems} />
          {isBehind && <JsonView label={`Revision ${revision}`} value={definition} />}
        </div>
      </div>
    </Section>
  );
}

const never = () => () => {};

/** Only the browser knows of unsaved text. */
export function Editor(props: Props) {
  const isInBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  return isInBrowser ? <Editing {...props} /> : <ListSkeleton />;
}
