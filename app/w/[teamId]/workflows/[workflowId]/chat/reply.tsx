import { LoaderCircle } from "lucide-react";
import Link from "next/link";
import { count, formatDuration } from "@/app/_ui/format";
import { Notice } from "@/app/_ui/notice";
import { asText, shorten } from "@/app/_ui/values";
import { member } from "@/lib/engine/values";
import { pagesOf } from "@/lib/links";
import { Findings } from "../../../_runs/findings";
import type { WatchedStep } from "../../../_runs/use-run-stream";
import type { Outcome } from "../_testing/use-test";

export interface Replying {
  /** The steps that write @.response. */
  responders: number[];
  /** The workflow's own `output` takes the place of @.response. */
  hasOutput: boolean;
}

/** Undefined where the run wrote no reply: its output is then only that of whatever step came last. */
export function replyOf({ run: { status, output }, explored }: Outcome, { responders, hasOutput }: Replying) {
  const answered = explored.steps.some((step) => step.status === "succeeded" && responders.includes(step.stepNumber));
  if (status !== "succeeded" || !(answered || hasOutput)) return undefined;
  return asText(member(output, "text") ?? member(output, "data") ?? output);
}

const TEXT = "whitespace-pre-wrap wrap-anywhere";

export function StreamedReply({ steps, responders }: { steps: WatchedStep[] } & Replying) {
  const spoken = steps.findLast(({ text }) => text);
  const isReply = spoken && !spoken.workflowId && responders.includes(spoken.stepNumber);
  const current = steps.findLast(({ status }) => status === "running");
  return (
    <>
      {spoken && <p className={isReply ? TEXT : `${TEXT} text-muted`}>{spoken.text}</p>}
      <p className="flex items-center gap-1.5 text-xs text-muted">
        <LoaderCircle className="size-3.5 animate-spin" />
        {current ? `${current.stepNumber}. ${current.name}` : "Running"}
      </p>
    </>
  );
}

export function Reply({ teamId, outcome, ...replying }: { teamId: string; outcome: Outcome } & Replying) {
  const { run, explored } = outcome;
  const reply = replyOf(outcome, replying);
  const nameOf = (number: number) =>
    `${number}. ${run.steps.find(({ stepNumber, workflowId }) => stepNumber === number && !workflowId)?.name ?? ""}`;
  return (
    <>
      {reply !== undefined && <p className={TEXT}>{shorten(reply)}</p>}
      {reply === undefined && run.status === "succeeded" && (
        <Notice tone="neutral" title="No reply">
          The run ended without reaching a step that writes @.response.
        </Notice>
      )}
      <Findings teamId={teamId} run={run} nameOf={nameOf} />
      <p className="text-xs text-muted">
        {run.writeMode === "preview" ? "Preview" : "Real run"} ·{" "}
        {run.durationMs !== null && `${formatDuration(run.durationMs)} · `}
        {explored.writes.total > 0 && `${count(explored.writes.total, "write")} held back · `}
        <Link href={pagesOf(teamId).run(run.executionId)} prefetch={false} target="_blank" className="link">
          Open the run
        </Link>
      </p>
    </>
  );
}
