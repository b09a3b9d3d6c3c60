import type PgBoss from "pg-boss";
import { v5 as uuidOf } from "uuid";
import { systemDb, type Transaction } from "@/db/client";
import { queueNames, queueOn, through } from "@/db/queue";
import { log } from "@/lib/log";
import { every } from "./every";

export interface Job<Data extends object = object> {
  name: string;
  /** How many of these one process works on at once. */
  slots: number;
  /** After this long, a job that has not ended is taken for one whose worker died, and counts as failed. */
  expireSeconds: number;
  /** How often a failed job is tried again, a few seconds later each time. */
  retries: number;
  /** It can run more than once. Keep `data` to IDs and times: it lies outside row-level security. */
  handle(data: Data): Promise<unknown>;
}

export function defineJob<Data extends object>(job: Job<Data>) {
  queueNames.add(job.name);
  return job;
}

// pg-boss drops a job that no worker has taken by this time. Ours wait however long the servers are down.
const NEVER = "9999-01-01T00:00:00Z";

/** Commits with `tx`. It does nothing while a job with the same `key` waits, runs, or ended in the last ten minutes. */
export async function enqueue<Data extends object>(
  tx: Transaction,
  { name, expireSeconds, retries }: Job<Data>,
  data: Data,
  { at, key }: { at?: Date; key?: string } = {},
) {
  const id = key === undefined ? undefined : uuidOf(key, uuidOf.URL);
  const tries = { expireInSeconds: expireSeconds, retryLimit: retries, retryDelay: 3 };
  await queueOn(systemDb().$client).insert([{ id, name, data, startAfter: at, keepUntil: NEVER, ...tries }], {
    db: through(tx),
  });
}

interface Lane {
  job: Job;
  inHand: number;
  /** Fetches take turns, so that two cannot fill the same slot. */
  turn: Promise<void>;
}

let lanes: Lane[] = [];
let boss: PgBoss | undefined;

const report = (error: unknown, { job }: Lane) => log.error({ err: error, job: job.name }, "A queued job failed.");

async function perform(queue: PgBoss, lane: Lane, { id, name, data }: PgBoss.Job) {
  try {
    await lane.job.handle(data);
    await queue.complete(name, id);
  } catch (error) {
    report(error, lane);
    await queue.fail(name, id).catch((error: unknown) => report(error, lane));
  }
  lane.inHand--;
  void fill(lane);
}

function fill(lane: Lane) {
  return (lane.turn = lane.turn.then(async () => {
    const [queue, free] = [boss, lane.job.slots - lane.inHand];
    if (!queue || free === 0) return;
    for (const taken of await queue.fetch<object>(lane.job.name, { batchSize: free })) {
      lane.inHand++;
      void perform(queue, lane, taken);
    }
  }));
}

export const POLL_MS = 1000;

const fillLanes = () => Promise.all(lanes.map(fill));

/** Starts due jobs now, rather than within a second. Call it after the commit. */
export const wakeQueue = () => void fillLanes();

export const jobsInHand = () => lanes.reduce((sum, lane) => sum + lane.inHand, 0);

/** The function that it returns stops taking jobs. Those in hand go on. */
export function startQueue(jobs: Job[]) {
  const queue = (boss = queueOn(systemDb().$client));
  lanes = jobs.map((job) => ({ job, inHand: 0, turn: Promise.resolve() }));
  const loops = [every(POLL_MS, fillLanes), every(3000, () => queue.maintain())];
  return async () => {
    boss = undefined;
    await Promise.all([...loops.map((stop) => stop()), fillLanes()]);
  };
}
