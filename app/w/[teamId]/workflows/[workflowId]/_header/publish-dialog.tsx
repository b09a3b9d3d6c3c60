"use client";

import Link from "next/link";
import { useEffect, useEffectEvent, useState } from "react";
import { DialogActions, Prompt } from "@/app/_ui/dialog";
import { Field, Input } from "@/app/_ui/field";
import { ActForm, Submit } from "@/app/_ui/form";
import { RefusalNotice } from "@/app/_ui/notice";
import { withQuery } from "@/app/_ui/query";
import { Skeleton } from "@/app/_ui/states";
import { useAct } from "@/app/_ui/use-act";
import { pagesOf } from "@/lib/links";
import { useWorkflow } from "./current";
import { type Gate, GateState } from "./gate-state";

/** Mount it to open it. It publishes `revision`, whatever has been saved since. */
export function PublishDialog({ revision, onClose }: { revision: number; onClose(): void }) {
  const { teamId, workflow, may } = useWorkflow();
  const { workflowId, liveRevision } = workflow;
  const pages = pagesOf(teamId);
  const [gate, setGate] = useState<Gate>();
  const reading = useAct("get_publish_gate", { refresh: false, onDone: setGate });
  const read = useEffectEvent(() => reading.run({ workflowId, revision }));
  useEffect(() => read(), []);
  const blocked = gate?.verdict === "blocked";

  const description =
    liveRevision === null ? (
      "It goes Live. Later edits stay drafts until they are published in turn."
    ) : (
      <>
        It replaces revision {liveRevision} as Live.{" "}
        <Link
          href={`${withQuery(pages.workflowRevisions(workflowId), { from: liveRevision, to: revision })}#comparison`}
          onClick={onClose}
          className="link"
        >
          See what changes
        </Link>
      </>
    );
  return (
    <Prompt open onOpenChange={onClose} title={`Publish revision ${revision}?`} description={description}>
      <ActForm
        name="publish_workflow"
        input={({ text }) => ({ workflowId, revision, ...(blocked && { overrideReason: text("overrideReason") }) })}
        success={`Revision ${revision} is Live`}
        onDone={onClose}
      >
        <RefusalNotice error={reading.error} />
        <div aria-live="polite">
          {gate && <GateState gate={gate} linkTo={(id) => pages.workflowCase(workflowId, id)} onLeave={onClose} />}
          {!gate && !reading.error && <Skeleton className="h-16" />}
        </div>
        {blocked && !may.override && (
          <p className="text-muted">Get these cases to pass, or ask an admin to override the gate.</p>
        )}
        {blocked && may.override && (
          <Field label="Reason to override" name="overrideReason" hint="It goes into the activity log, with your name.">
            <Input required maxLength={500} autoComplete="off" />
          </Field>
        )}
        <DialogActions>
          {blocked && may.override ? (
            <Submit variant="danger">Override and publish</Submit>
          ) : (
            <Submit disabled={!gate || blocked}>Publish revision {revision}</Submit>
          )}
        </DialogActions>
      </ActForm>
    </Prompt>
  );
}
