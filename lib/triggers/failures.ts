// Error triggers: a failed live run starts the workflows that watch it.
import { and, eq } from "drizzle-orm";
import { triggers } from "@/db/schema/triggers";
import { runs } from "@/db/schema/runs";
import { workflows } from "@/db/schema/workflows";
import type { Transaction } from "@/db/client";
import { inWorkspace } from "@/db/workspace";
import { secondsToWait } from "@/lib/access/throttle";
import { isRefusal } from "@/lib/engine/failure";
import type { Failure } from "@/lib/engine/trace";
import { defineJob, enqueue, type Job } from "@/lib/jobs/queue";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { withoutCalledWords } from "@/lib/runs/hidden-calls";
import { resumeSoon } from "@/lib/runs/resume";
import { isRun, ownWorkflow, type Run } from "@/lib/runs/run";
import { planOf } from "@/lib/workflows/revisions";
import { queueRuns } from "./fire";
import { handlerBehind } from "./lineage";
import { type Armed, changeTrigger, errorNow, isArmedAs } from "./state";
import { triggerTypeOf, watchedBy } from "./types";

const TIMED_OUT: Failure = {
  stepNumber: null,
  code: "STEP_TIMEOUT",
  message: `The run did not finish within ${LIMITS.runSeconds} s.`,
};

type Failed = Pick<Run, "id" | "workflowId" | "failure"> & { workflowName: string };

/** What an Error trigger receives. A called workflow's words stay out, because it may be private. */
export function failureEvent({ id, workflowId, workflowName, failure }: Failed): JsonObject {
  const { stepNumber, code, message } = withoutCalledWords(failure ?? TIMED_OUT);
  return { workflowId, workflowName, executionId: id, failure: { stepNumber, code, message } };
}

async function watchersOf(tx: Transaction, { workspaceId, workflowId }: Run) {
  const armed = (await tx.select().from(triggers).where(isArmedAs(workspaceId, "error"))) as Armed[];
  return armed.filter((one) => one.workflowId !== workflowId && (watchedBy(one.params)?.includes(workflowId) ?? true));
}

/** A connection must not start a workflow with rights that it lacks by having its own run refused. */
export const firesErrorTriggers = ({ kind, status, failure, connectionId }: Run) =>
  kind === "live" && (status === "failed" || status === "timeout") && !(connectionId && isRefusal(failure?.code ?? ""));

/** The failure of a handler, or of what one set off, starts nothing, so none can set itself or another off. */
async function comesOfHandling(tx: Transaction, run: Run) {
  if (triggerTypeOf(await planOf(run, tx)) === "error") return true;
  const id = handlerBehind(run);
  // Anyone can send the header, but only a handler knows its run's ID.
  return id !== undefined && (await tx.$count(runs, and(isRun({ ...run, id }), eq(runs.tool, "error")))) > 0;
}

/** Called before the run's end is stored, so that a crash between the two loses no alert. True where a job waits. */
export function announceFailure(run: Run) {
  return inWorkspace(run.workspaceId, async (tx) => {
    if ((await watchersOf(tx, run)).length === 0 || (await comesOfHandling(tx, run))) return false;
    await enqueue(tx, runFailed, { workspaceId: run.workspaceId, id: run.id });
    return true;
  });
}

const FLOOD = {
  code: "RATE_LIMITED",
  message: `Over ${LIMITS.errorRunsPerMinute} runs of one workflow failed in a minute, and the rest started no run here.`,
  hint: "The run history has them all.",
};

export const runFailed: Job<Pick<Run, "workspaceId" | "id">> = defineJob({
  name: "run-failed",
  slots: 2,
  expireSeconds: 15,
  retries: 1000,
  async handle(ref) {
    const [found] = await inWorkspace(ref.workspaceId, (tx) =>
      tx.select({ run: runs, workflow: workflows }).from(runs).innerJoin(workflows, ownWorkflow).where(isRun(ref)),
    );
    if (found?.run.status === "running")
      return inWorkspace(ref.workspaceId, (tx) => enqueue(tx, runFailed, ref, { at: new Date(Date.now() + 500) }));
    if (!found || found.workflow.private || !firesErrorTriggers(found.run)) return;
    const { run, workflow } = found;
    const flooded = await secondsToWait({
      key: `failures ${workflow.id}`,
      most: LIMITS.errorRunsPerMinute,
      minutes: 1,
    });
    const data = failureEvent({ ...run, workflowName: workflow.name });
    await inWorkspace(ref.workspaceId, async (tx) => {
      for (const watcher of await watchersOf(tx, run)) {
        const idempotencyKey = `${watcher.workflowId} ${run.id}`;
        if (flooded) await changeTrigger(tx, watcher, { lastError: errorNow(FLOOD) });
        else await queueRuns(tx, watcher, [{ data, idempotencyKey, readStore: run.readStore }]);
      }
    });
    resumeSoon();
  },
});
