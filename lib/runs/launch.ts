import { hash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { stringify } from "safe-stable-stringify";
import { runs } from "@/db/schema/runs";
import { inWorkspace } from "@/db/workspace";
import type { Caller } from "@/lib/access/seat";
import type { Start, WriteMode } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import { Refusal } from "@/lib/errors";
import { recallWorkflow, type Workflow } from "@/lib/workflows/find";
import { newestOf, planOf } from "@/lib/workflows/revisions";
import { admit, keyConflict, requireTestable } from "./admit";
import { type Journal, journalStatements } from "./checkpoint";
import { drive, preciseNow } from "./drive";
import { newRun } from "./new-run";
import { findRunWhere, type Run } from "./run";
import type { RunKind } from "./status";
import { waitForRun } from "./wait";

export const RUN_STARTED = "runs.started";

export interface Launch {
  tool: string;
  kind: RunKind;
  workflowId: string;
  mode: WriteMode;
  idempotencyKey: string | null;
  /** The other arguments that make two calls the same call. */
  request: object;
  /** Where a run holds all of `request`, reads it back. That spares a fingerprint, which is slow on a large event. */
  requestIn?: (run: Run) => object;
  /** When the run is stopped. */
  deadlineSeconds: number;
  /** How long the caller waits for its end. */
  waitSeconds: number;
  /** Where the caller has read it already. Its `revision` is the one that runs. */
  workflow?: Workflow;
  /** Works out where the run starts and with what. It may refuse. */
  prepare(plan: Plan, workflow: Workflow): Promise<Prepared> | Prepared;
  /** A repeated key must then be recognised before `prepare`, at the cost of a look-up. */
  prepareCallsOut?: boolean;
  /** Told the run's ID before the wait. */
  onRun?(executionId: string): void;
}

export interface Prepared extends Pick<Start, "trigger" | "partial" | "calledRevisions"> {
  /** Its data comes from a run that read a Data Store. */
  readStore?: boolean;
  /** It goes on from a failed run, with what that had done. */
  retry?: { of: string; startedAt: number; journal: Journal };
}

const fingerprintOf = ({ workflowId, mode }: Pick<Run, "workflowId" | "mode">, request: object) =>
  hash("sha256", stringify([workflowId, mode, request]), "base64url");

function summaryOf({ kind, retryOf, start: { mode, partial } }: Run, workflow: Workflow) {
  if (retryOf) return `retried a run of “${workflow.name}”`;
  if (kind === "live") return `ran “${workflow.name}” live`;
  const what = partial?.kind === "only" ? `step ${partial.stepNumber} of “${workflow.name}”` : `“${workflow.name}”`;
  return mode === "preview" ? `previewed ${what}` : `tested ${what} for real`;
}

async function admitNew(caller: Caller, launch: Launch) {
  const { tool, kind, mode, idempotencyKey } = launch;
  const workflow = launch.workflow ?? (await recallWorkflow(caller, launch.workflowId));
  const revision = newestOf(workflow);
  const plan = await planOf(revision);
  await requireTestable(caller, workflow, plan, mode);
  const { readStore = false, retry, ...from } = await launch.prepare(plan, workflow);
  const start: Start = { ...from, mode, startedAt: retry?.startedAt ?? preciseNow(), usePins: kind !== "live" };
  const { deadlineSeconds } = launch;
  const fingerprint = launch.requestIn ? "" : fingerprintOf(launch, launch.request);
  const run = newRun(
    caller,
    { ...revision, kind, tool, idempotencyKey, fingerprint, readStore, start, retryOf: retry?.of ?? null },
    deadlineSeconds,
  );
  const target = { type: "run", id: run.id, name: workflow.name };
  const entry = { action: RUN_STARTED, tool, summary: summaryOf(run, workflow), target } as const;
  const last = retry ? journalStatements(run, retry.journal) : [];
  await admit(caller, [{ run, entry }], { durable: launch.waitSeconds === 0, last });
  return { run, plan, recalled: retry?.journal };
}

async function findFirst(caller: Caller, launch: Launch) {
  const { tool, idempotencyKey, request, requestIn } = launch;
  if (idempotencyKey === null) return undefined;
  const sameKey = and(eq(runs.tool, tool), eq(runs.idempotencyKey, idempotencyKey));
  const first = await inWorkspace(caller.workspace.id, (tx) => findRunWhere(tx, caller, sameKey));
  if (!first) return undefined;
  const fingerprint = first.fingerprint || (requestIn && fingerprintOf(first, requestIn(first)));
  if (fingerprint !== fingerprintOf(launch, request)) throw keyConflict();
  return first;
}

async function startOrJoin(caller: Caller, launch: Launch): Promise<Run> {
  try {
    const { run, plan, recalled } = await admitNew(caller, launch);
    return drive(run, plan, caller, recalled).run;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "MCP_ENFORCEMENT_UNAVAILABLE") throw error;
    // A repeated key gets its run even where a new run would now be refused.
    const first = await findFirst(caller, launch);
    if (!first) throw error;
    return first;
  }
}

const starting = new Map<string, Promise<Run>>();

/** Calls with one key take turns, so that a retry during the first call's fetch finds its run and fetches nothing. */
function joinOrStart(caller: Caller, launch: Launch) {
  const key = `${caller.workspace.id} ${launch.tool} ${launch.idempotencyKey}`;
  const go = async () => (await findFirst(caller, launch)) ?? startOrJoin(caller, launch);
  const turn: Promise<Run> = (starting.get(key)?.then(go, go) ?? go()).finally(() => {
    if (starting.get(key) === turn) starting.delete(key);
  });
  starting.set(key, turn);
  return turn;
}

/** Starts a run in this process, or joins the one that its key already started. Resolves after the wait. */
export async function launchRun(caller: Caller, launch: Launch): Promise<Run> {
  const run = await (launch.prepareCallsOut ? joinOrStart : startOrJoin)(caller, launch);
  launch.onRun?.(run.id);
  return waitForRun(run, launch.waitSeconds);
}
