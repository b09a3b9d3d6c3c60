import { hash, randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { stringify } from "safe-stable-stringify";
import { v7 as uuid } from "uuid";
import { runs } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import { actorOf } from "@/lib/activity/entry";
import type { Start, WriteMode } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import { fetchWorkflow, type Workflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { admit, keyConflict, requireTestable } from "./admit";
import { drive, preciseNow } from "./drive";
import { LEASE_SECONDS } from "./lease";
import { findRunWhere, type Run } from "./run";
import type { RunKind } from "./status";
import { waitForRun } from "./wait";

export const RUN_STARTED = "runs.started";

export interface Launch {
  tool: string;
  kind: RunKind;
  workflowId: string;
  mode: WriteMode;
  idempotencyKey: string;
  /** The other arguments that make two calls the same call. */
  request: object;
  /** When the run is stopped. */
  deadlineSeconds: number;
  /** How long the caller waits for its end. */
  waitSeconds: number;
  /** Works out where the run starts and with what. It may refuse. */
  prepare(
    plan: Plan,
    workflow: Workflow,
  ): Promise<Pick<Start, "trigger" | "partial">> | Pick<Start, "trigger" | "partial">;
}

function summaryOf({ mode, partial }: Start, workflow: Workflow) {
  const what = partial?.kind === "only" ? `step ${partial.stepNumber} of “${workflow.name}”` : `“${workflow.name}”`;
  return mode === "preview" ? `previewed ${what}` : `tested ${what} for real`;
}

async function admitNew(caller: Caller, launch: Launch, fingerprint: string) {
  const { tool, kind, mode, idempotencyKey } = launch;
  const workflow = await fetchWorkflow(caller, launch.workflowId);
  const revision = newestOf(workflow);
  const plan = await planOf(revision);
  await requireTestable(caller, workflow, plan, mode);
  const start: Start = { ...(await launch.prepare(plan, workflow)), mode, startedAt: preciseNow(), usePins: true };
  const after = (seconds: number) => new Date(start.startedAt + seconds * 1000);
  const run: Run = {
    ...revision,
    id: uuid(),
    kind,
    mode,
    status: "running",
    userId: caller.user.id,
    connectionId: caller.connection?.id ?? null,
    actor: actorOf(caller),
    door: caller.door,
    address: caller.address,
    readStore: false,
    tool,
    idempotencyKey,
    fingerprint,
    credits: 0,
    leaseId: randomUUID(),
    leaseUntil: after(LEASE_SECONDS),
    recoveries: 0,
    deadline: after(launch.deadlineSeconds),
    stopReason: null,
    createdAt: after(0),
    durationMs: null,
    failure: null,
    start,
    trace: null,
  };
  const target = { type: "run", id: run.id, name: workflow.name };
  await admit(
    caller,
    run,
    { action: RUN_STARTED, tool, summary: summaryOf(start, workflow), target },
    launch.waitSeconds === 0,
  );
  return { run, plan };
}

/** Starts a test run in this process, or joins the one that its key already started. Resolves after the wait. */
export async function launchRun(caller: Caller, launch: Launch): Promise<Run> {
  const { tool, workflowId, mode, idempotencyKey, waitSeconds } = launch;
  const fingerprint = hash("sha256", stringify([workflowId, mode, launch.request]), "base64url");
  let admitted;
  try {
    admitted = await admitNew(caller, launch, fingerprint);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "MCP_ENFORCEMENT_UNAVAILABLE") throw error;
    // A repeated key gets its run even where a new run would now be refused.
    const sameKey = and(eq(runs.tool, tool), eq(runs.idempotencyKey, idempotencyKey));
    const first = await inWorkspace(caller.workspace.id, (tx) => findRunWhere(tx, caller, sameKey));
    if (!first) throw error;
    if (first.fingerprint !== fingerprint) throw keyConflict();
    return waitForRun(first, waitSeconds);
  }
  drive(admitted.run, admitted.plan, caller);
  return waitForRun(admitted.run, waitSeconds);
}
