"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, startTransition, useOptimistic, useState } from "react";
import { Close, Sheet } from "@/app/_ui/dialog";
import { Submit } from "@/app/_ui/form";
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

export function CaseSheet({ workflowId, outline, opened, mayEdit, closeHref, children }: Props) {
  const [router, { teamId }] = [useRouter(), useWorkspace()];
  const [open, setOpen] = useOptimistic(true);
  // As it was when the sheet opened: the page may refresh meanwhile, and a newer version must not be overwritten.
  const [{ initial, caseId, baseVersion }] = useState(() => ({ ...opened, initial: JSON.parse(opened.json) as Draft }));
  const close = () =>
    startTransition(() => {
      setOpen(false);
      router.replace(closeHref, { scroll: false });
    });
  const call = useAction(
    (draft: Draft) => {
      const json = JSON.stringify(caseId === undefined ? draft : changesOf(initial, draft));
      return saveCase({ teamId, workflowId, caseId, baseVersion, json });
    },
    { success: "Case saved", onDone: close },
  );
  const buttons = (
    <>
      <Close>Cancel</Close>
      <Submit>Save case</Submit>
    </>
  );
  const title = caseId === undefined ? "Add a case" : mayEdit ? "Edit case" : initial.name;
  return (
    <Sheet open={open} onOpenChange={close} title={title} wide deliberate={mayEdit}>
      {children}
      <CaseForm initial={initial} outline={outline} call={call} buttons={mayEdit && buttons} />
    </Sheet>
  );
}
