import { sql } from "drizzle-orm";
import { runs } from "@/db/schema/runs";
import type { Transaction } from "@/db/client";
import { insertMany } from "@/db/statements";
import type { Caller } from "@/lib/access/seat";
import type { Entry } from "@/lib/activity/entry";
import { recordMany } from "@/lib/activity/record";
import type { Plan } from "@/lib/engine/plan";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { preciseNow } from "@/lib/runs/drive";
import { newRun } from "@/lib/runs/new-run";
import type { Run } from "@/lib/runs/run";
import { readTriggerCaller } from "@/lib/runs/starter";
import { planOf } from "@/lib/workflows/revisions";
import type { Armed } from "./state";
import type { TriggerType } from "./types";

export const RUN_TRIGGERED = "runs.triggered";

/** What lists and the activity log show in place of a person. */
export const starterName = (type: TriggerType) => `${type.replace(/^./, (first) => first.toUpperCase())} trigger`;

export type Firing = Partial<Pick<Run, "idempotencyKey" | "fingerprint" | "readStore">> & { data: Json };

/** A live run and its activity entry, neither stored yet. */
export function triggeredRun(caller: Caller, trigger: Armed, plan: Plan, { data, ...rest }: Firing) {
  const { workspaceId, workflowId, revision, type } = trigger;
  const { idempotencyKey = null, fingerprint = "", readStore = false } = rest;
  const start = { trigger: { data }, mode: "execute", startedAt: preciseNow(), usePins: false } as const;
  const run = newRun(
    caller,
    { workspaceId, workflowId, revision, kind: "live", tool: type, idempotencyKey, fingerprint, readStore, start },
    LIMITS.runSeconds,
  );
  const { name } = plan.definition;
  const target = { type: "run", id: run.id, name };
  const entry: Entry = { action: RUN_TRIGGERED, tool: null, summary: `started “${name}”`, target };
  return { run, entry };
}

const RUNS_PER_INSERT = 1000;

/**
 * Queues a run for each firing whose key has started none. Call `resumeSoon` after the commit. Many are spread out in
 * time, so that they neither flood the services that they call nor keep other runs waiting behind them.
 */
export async function queueRuns(tx: Transaction, trigger: Armed, firings: Firing[]) {
  const caller = firings.length > 0 && (await readTriggerCaller(tx, trigger.workspaceId, starterName(trigger.type)));
  if (!caller) return;
  const plan = await planOf(trigger, tx);
  // Workers go by the database's clock.
  const [clock] = await tx.execute<{ ms: number }>(sql`select extract(epoch from now())::float8 * 1000 as ms`);
  const dueAt = (index: number) => new Date(Number(clock?.ms) + (index * 1000) / LIMITS.itemRunsPerSecond);
  for (let from = 0; from < firings.length; from += RUNS_PER_INSERT) {
    const made = firings
      .slice(from, from + RUNS_PER_INSERT)
      .map((firing) => triggeredRun(caller, trigger, plan, firing));
    const rows = made.map(({ run }, index) => ({
      ...run,
      status: "queued" as const,
      leaseId: null,
      leaseUntil: dueAt(from + index),
    }));
    const stored = await tx.execute(sql`${insertMany(runs, rows)} on conflict do nothing returning id`);
    const ids = new Set(stored.map(({ id }) => id));
    const entries = made.filter(({ run }) => ids.has(run.id)).map(({ entry }) => entry);
    if (entries.length > 0) await recordMany(tx, caller, entries);
  }
}
