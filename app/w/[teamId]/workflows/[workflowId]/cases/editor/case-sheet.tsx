"use client";

import { type ReactNode, useState } from "react";
import { Close } from "@/app/_ui/dialog";
import { Submit } from "@/app/_ui/form";
import { UrlSheet, useCloseSheet } from "@/app/_ui/url-sheet";
import { useAction } from "@/app/_ui/use-act";
import { useWorkspace } from "@/app/_ui/workspace";
import { saveCase } from "../actions";
import type { Draft, Outline } from "../outline";
import { CaseForm } from "./case-form";

interface Props {
  workflowId: string;
  outline: Outline;
  /** Without a `caseId`, the start of a new case. */
  opened: { caseId?: number; baseVersion?: number; json: string };
  mayEdit: boolean;
  closeHref: string;
  /** Shown above the form. */
  children?: ReactNode;
}

/** Only what changed is sent, so a case that its workflow has outgrown can be mended a piece at a time. */
function changesOf(before: Draft, after: Draft) {
  const changed = (Object.keys(after) as (keyof Draft)[]).filter(
    (field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]),
  );
  return { ...Object.fromEntries(changed.map((field) => [field, after[field]])), assertionMode: after.assertionMode };
}

function Editor({ workflowId, outline, opened, mayEdit }: Omit<Props, "closeHref" | "children">) {
  const { teamId } = useWorkspace();
  // As it was when the sheet opened: the page may refresh meanwhile, and a newer version must not be overwritten.
  const [{ initial, caseId, baseVersion }] = useState(() => ({ ...opened, initial: JSON.parse(opened.json) as Draft }));
  const call = useAction(
    (draft: Draft) => {
      const json = JSON.stringify(caseId === undefined ? draft : changesOf(initial, draft));
      return saveCase({ teamId, workflowId, caseId, baseVersion, json });
    },
    { success: "Case saved", onDone: useCloseSheet() },
  );
  const buttons = (
    <>
      <Close>Cancel</Close>
      <Submit>Save case</Submit>
    </>
  );
  return <CaseForm initial={initial} outline={outline} call={call} buttons={mayEdit && buttons} />;
}

export function CaseSheet({ closeHref, children, ...editor }: Props) {
  const { opened, mayEdit } = editor;
  const title =
    opened.caseId === undefined ? "Add a case" : mayEdit ? "Edit case" : (JSON.parse(opened.json) as Draft).name;
  return (
    <UrlSheet closeHref={closeHref} title={title} wide deliberate={mayEdit}>
      {children}
      <Editor {...editor} />
    </UrlSheet>
  );
}
