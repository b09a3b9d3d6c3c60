"use client";

import { Play, RotateCw } from "lucide-react";
import { useRouter } from "next/navigation";
import { Button } from "@/app/_ui/button";
import { Confirm, DialogActions, Prompt } from "@/app/_ui/dialog";
import { Checkbox } from "@/app/_ui/field";
import { Form, Submit } from "@/app/_ui/form";
import { Notice } from "@/app/_ui/notice";
import { useAct, useRefusalToast } from "@/app/_ui/use-act";
import { pagesOf } from "@/lib/links";
import { hasEnded } from "@/lib/runs/status";
import type { RunResult } from "../../_runs/findings";
import { freshTest } from "../../_runs/fresh-test";
import { SaveAsCase } from "./save-as-case";

type Run = Pick<RunResult, "executionId" | "workflowId" | "status" | "kind" | "writeMode">;

interface Props {
  teamId: string;
  run: Run;
  may: Record<"test" | "edit", boolean>;
  workflowExists: boolean;
}

type Opening = { run: Run; onDone(started: { executionId: string }): void };

function Retry({ run: { executionId, writeMode }, onDone }: Opening) {
  const isReal = writeMode === "execute";
  const call = useAct("retry_workflow_execution", { refresh: false, onDone });
  // Only the server knows whether a write may have arrived, and it says so by refusing.
  const isAsked = call.error?.message.startsWith("resendUnknown:") ?? false;
  return (
    <Prompt
      trigger={
        <Button variant="primary">
          <RotateCw />
          Retry from the failed step
        </Button>
      }
      title="Retry from the failed step?"
      description={`A new run goes on from there, on the same revision. What was done already is not done again. ${
        isReal ? "The failed step and those after it write for real." : "It is a preview, so it writes nothing."
      }`}
    >
      <Form
        call={{ ...call, error: isAsked ? null : call.error }}
        input={(form) => ({ executionId, resendUnknown: form.checked("resend"), waitSeconds: 0 })}
      >
        {isAsked && (
          <>
            <Notice tone="warn" role="alert" title="Its last write may have arrived">
              It got no clear answer. Look in the other service before you send it again.
            </Notice>
            <Checkbox name="resend" required label="It did not arrive, so send it again" />
          </>
        )}
        <DialogActions>
          <Submit>Retry</Submit>
        </DialogActions>
      </Form>
    </Prompt>
  );
}

function Replay({ run: { workflowId, executionId }, onDone }: Opening) {
  const { run, pending, error } = useAct("run_workflow_test", { refresh: false, onDone });
  useRefusalToast(error);
  return (
    <Button
      busy={pending}
      title="Previews the newest revision on this run’s trigger data"
      onClick={() => run({ ...freshTest(workflowId), replayFromExecutionId: executionId })}
    >
      {!pending && <Play />}
      Replay on the draft
    </Button>
  );
}

export function RunActions({ teamId, run, may, workflowExists }: Props) {
  const router = useRouter();
  const { executionId, workflowId, status, kind } = run;
  if (!hasEnded(status)) {
    return (
      may.test && (
        <Confirm
          name="cancel_workflow_execution"
          input={{ workflowId, executionId }}
          trigger={<Button>Cancel run</Button>}
          title="Cancel this run?"
          description="It makes no further call. What it has already sent is not undone."
          confirm="Stop the run"
          danger
        />
      )
    );
  }
  if (!workflowExists || kind === "step_test") return null;
  const opening: Opening = { run, onDone: (started) => router.push(pagesOf(teamId).run(started.executionId)) };
  return (
    <>
      {may.edit && (status === "succeeded" || status === "failed") && (
        <SaveAsCase teamId={teamId} executionId={executionId} />
      )}
      {may.test && <Replay {...opening} />}
      {may.test && kind !== "case_test" && (status === "failed" || status === "timeout") && <Retry {...opening} />}
    </>
  );
}
