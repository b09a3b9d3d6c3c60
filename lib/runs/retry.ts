import { and, eq } from "drizzle-orm";
import { journal } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import { requirePermission } from "@/lib/access/permissions";
import type { Caller } from "@/lib/access/seat";
import type { JournalEntry } from "@/lib/effects/ledger";
import { StepFailure } from "@/lib/engine/failure";
import { Refusal } from "@/lib/errors";
import { STEP_KINDS } from "@/lib/steps/catalogue";
import { calledIn, chooseRevision } from "./called-workflows";
import { FAILED_AT } from "./last-failures";
import type { Prepared } from "./launch";
import type { Run } from "./run";
import type { SourceRun } from "./source-runs";

const unfit = (why: string, hint: string) => new Refusal("INVALID_INPUT", `executionId: ${why}`, hint);

export function requireRetriable(caller: Caller, { kind, status, workflow }: SourceRun) {
  if (status !== "failed" && status !== "timeout")
    throw unfit(`That run did not fail: its status is ${status}.`, "Only a run that failed or timed out is retried.");
  if (kind !== "live" && kind !== "workflow_test")
    throw unfit("That run tests one step or a test case.", "Call test_step or run_test_cases again.");
  if (workflow.deletedAt) throw unfit("That run's workflow has been deleted.", "Nothing of it runs any more.");
  if (kind !== "live") return;
  requirePermission(caller, "operate", "Retrying a live run");
  if (workflow.liveRevision === null) throw unfit("That run's workflow is no longer Live.", "Publish it first.");
}

function mayHaveArrived(entry: JournalEntry | null | undefined, { trace }: Run) {
  if (!entry || "result" in entry) return entry === null;
  const { code, details } = entry.failure;
  const unanswered = details.mayHaveArrived ?? ["STEP_TIMEOUT", "CONNECTION_FAILED", "LIMIT_EXCEEDED"].includes(code);
  const step = trace?.steps.findLast(({ status }) => status !== "succeeded");
  return unanswered && STEP_KINDS.find(({ key }) => key === step?.key)?.effect === "write";
}

/** The journal names the revisions that the run called, which would spare the retry's starter the check of each. */
async function requireCallable(caller: Caller, run: Run, positions: Iterable<string>) {
  for (const workflowId of calledIn(positions)) {
    await chooseRevision(caller, workflowId, run).catch((error: unknown) => {
      if (!(error instanceof StepFailure)) throw error;
      throw new Refusal("PERMISSION_DENIED", error.message, error.details.hint ?? "Ask someone who may run it.");
    });
  }
}

/** The same start, and the failed run's journal less the calls that failed last. So all else is recalled, not made. */
export async function prepareRetry(caller: Caller, run: Run, resend: boolean): Promise<Prepared> {
  const rows = await inWorkspace(run.workspaceId, (tx) =>
    tx
      .select()
      .from(journal)
      .where(and(eq(journal.workspaceId, run.workspaceId), eq(journal.runId, run.id))),
  );
  const entries = new Map(rows.map(({ position, entry }) => [position, entry]));
  const mark = entries.get(FAILED_AT);
  const failed = mark && "result" in mark ? (mark.result.output as string[]) : [];
  if (!resend && failed.some((position) => mayHaveArrived(entries.get(position), run))) {
    throw new Refusal(
      "INVALID_INPUT",
      "resendUnknown: The run's last write got no clear answer, so it may or may not have arrived.",
      "Check in the other service. If it did not arrive, retry with resendUnknown: true.",
    );
  }
  for (const position of [FAILED_AT, ...failed]) entries.delete(position);
  await requireCallable(caller, run, entries.keys());
  const { trigger, partial, startedAt } = run.start;
  return { trigger, partial, readStore: run.readStore, retry: { of: run.id, startedAt, journal: entries } };
}
