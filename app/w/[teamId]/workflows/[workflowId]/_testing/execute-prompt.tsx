"use client";

import { Zap } from "lucide-react";
import { Badge } from "@/app/_ui/badge";
import { Close, DialogActions, type Openable, Prompt } from "@/app/_ui/dialog";
import { Notice, RefusalNotice } from "@/app/_ui/notice";
import { Skeleton } from "@/app/_ui/states";
import { useAnswer } from "@/app/_ui/use-answer";
import type { InputOf } from "@/lib/operations/catalogue";
import type { Consent } from "../../../_runs/fresh-test";

interface Props {
  test: InputOf<"list_test_writes">;
  /** The button's word. */
  confirm: string;
  onConfirm(consent: Consent): void;
  /** Lists the writes again when this changes, as when an edit is saved. */
  version?: number;
}

function Writes({ test, confirm, onConfirm, version }: Props) {
  const { result, error, pending } = useAnswer("list_test_writes", test, { version });
  return (
    <div className="space-y-4">
      <RefusalNotice error={error} />
      {!result && !error && <Skeleton className="h-14" />}
      {result?.writes.length === 0 && (
        <Notice tone="neutral" title="No step that this test can reach writes anything" />
      )}
      <ul aria-label="Writes" className="divide-y rounded-lg border empty:hidden">
        {result?.writes.map(({ workflowName, stepNumber, name, kind, destination, repeats }, index) => (
          <li key={index} className="space-y-0.5 px-3 py-2 wrap-anywhere">
            <p>
              <span className="font-medium">
                {stepNumber}. {name}
              </span>{" "}
              <span className="text-xs text-muted">
                {kind}
                {workflowName && `, in “${workflowName}”`}
              </span>{" "}
              {repeats && <Badge tone="warn">Repeats</Badge>}
            </p>
            <p className="font-mono text-xs text-muted">{destination}</p>
          </li>
        ))}
      </ul>
      <DialogActions>
        <Close variant="danger" disabled={!result || pending} onClick={() => result && onConfirm(result)}>
          <Zap />
          {confirm}
        </Close>
      </DialogActions>
    </div>
  );
}

/** Nothing is sent for real from a page without passing this. */
export function ExecutePrompt({ test, confirm, onConfirm, version, ...openable }: Props & Openable) {
  return (
    <Prompt
      {...openable}
      title="Run for real?"
      description="Each step below that the run reaches sends real requests and changes real data. That cannot be undone."
    >
      <Writes {...{ test, confirm, onConfirm, version }} />
    </Prompt>
  );
}
