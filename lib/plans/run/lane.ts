// An execution has a job for each of its parallel nodes. Each takes case after case, on whichever worker holds it.
import type { Transaction } from "@/db/client";
import { inWorkspace } from "@/db/workspace";
import { defineJob, enqueue, type Job, POLL_MS, wakeQueue } from "@/lib/jobs/queue";
import { LIMITS } from "@/lib/limits";
import type { Execution, PlanResult } from "../executions";
import type { Key } from "../rows";
import type { Turn } from "./admit";
import { attempt } from "./attempt";
import { claimNext, retry } from "./claim";
import { endIfDone, endResult, lockExecution } from "./end";

/** A lane goes to the back of the queue after this long, so that one large plan cannot keep a worker to itself. */
const SLICE_MS = 30_000;
const SLOT_WAIT_MS = 500;
const LANES_AT_ONCE = 2;

let closing = false;

/** For a worker that is closing: its lanes end the cases in hand, and leave the rest to another. */
export const releaseLanes = () => void (closing = true);

/** `waited`: it stands for all the execution's lanes that found no slot. */
type Lane = Key & { waited?: true };

export async function queueLanes(tx: Transaction, { workspaceId, id }: Key, count: number) {
  for (let lane = 0; lane < count; lane++) await enqueue(tx, planLane, { workspaceId, id });
}

/** Lanes that are all due at once go to one worker. These fall due over one round of polls, so each takes a share. */
export async function spreadLanes(tx: Transaction, key: Key, count: number) {
  await queueLanes(tx, key, Math.min(count, LANES_AT_ONCE));
  const later = count - LANES_AT_ONCE;
  for (let lane = 1; lane <= later; lane++)
    await enqueue(tx, planLane, key, { at: new Date(Date.now() + (lane * POLL_MS) / later) });
}

/** One job waits for them all, or their asking would slow the cases that hold the slots. */
function waitForSlot(tx: Transaction, { workspaceId, id }: Key) {
  const at = (Math.floor(Date.now() / SLOT_WAIT_MS) + 1) * SLOT_WAIT_MS;
  const key = `plan-lane ${workspaceId} ${id} ${at}`;
  return enqueue(tx, planLane, { workspaceId, id, waited: true }, { at: new Date(at), key });
}

async function nextTurn(tx: Transaction, execution: Execution, freed?: PlanResult) {
  const turn = await claimNext(tx, execution, freed);
  if (turn !== "wait") return turn;
  await waitForSlot(tx, execution);
  return undefined;
}

async function runLane({ waited, ...key }: Lane) {
  const until = Date.now() + SLICE_MS;
  const locked = (work: (tx: Transaction, execution: Execution) => Promise<Turn | undefined>) =>
    inWorkspace(key.workspaceId, async (tx) => {
      const execution = await lockExecution(tx, key);
      return execution && work(tx, execution);
    });

  let next = await locked(async (tx, execution) => {
    const turn = await nextTurn(tx, execution);
    // Where one slot has come free, more may have.
    if (turn && waited) await enqueue(tx, planLane, { ...key, waited });
    return turn;
  });
  if (next && waited) wakeQueue();
  while (next) {
    const turn = next;
    const ended = await attempt(turn);
    // One commit ends a case and starts the next.
    next = await locked(async (tx, execution) => {
      const again = await retry(tx, execution, turn, ended);
      if (again) return again;
      const freed = await endResult(tx, execution, turn.result, ended);
      if (!closing && Date.now() < until) return nextTurn(tx, execution, freed);
      await queueLanes(tx, key, 1);
      await endIfDone(tx, key);
      return undefined;
    });
  }
}

/** A lane too many finds no room and ends. One that is lost is replaced by `recoverExecutions`, not by the queue. */
export const planLane: Job<Lane> = defineJob({
  name: "plan-lane",
  slots: LIMITS.parallelNodes,
  expireSeconds: (LIMITS.caseRetries + 2) * LIMITS.caseSeconds,
  retries: 0,
  handle: runLane,
});
