import type { Transaction } from "@/db/client";
import { testPlans } from "@/db/schema/plans";
import { inWorkspace } from "@/db/workspace";
import { may, requirePermission } from "@/lib/access/permissions";
import type { Caller } from "@/lib/access/seat";
import { record } from "@/lib/activity/record";
import { Refusal } from "@/lib/errors";
import { defineJob, enqueue, type Job, wakeQueue } from "@/lib/jobs/queue";
import { nextTime, type Schedule } from "@/lib/schedules";
import { disarm, DISARMED } from "./disarm";
import { callerNow, isRow, type Key, lockPlans } from "./rows";
import { EXECUTION_STARTED, startedEntry, startPlan } from "./run/start";
import { starterOf } from "./settings";

/** A tick whose time is no longer the plan's next belongs to an earlier schedule, or has been served. */
type Tick = Key & { at: string };

async function queueTick(tx: Transaction, { workspaceId, id }: Key, schedule: Schedule, since?: Date) {
  const at = nextTime(schedule, new Date(Math.max(Date.now(), Number(since ?? 0))), since);
  if (at) await enqueue(tx, planTick, { workspaceId, id, at: at.toISOString() }, { at });
  return at;
}

/** The columns that arm a plan's schedule as the caller, or with null remove it. */
export async function scheduleColumns(tx: Transaction, caller: Caller, plan: Key, schedule: Schedule | null) {
  if (!schedule) return { schedule, ...DISARMED, notice: null };
  requirePermission(caller, "operate", "Arming a plan's schedule");
  return { schedule, armedBy: starterOf(caller), nextRunAt: await queueTick(tx, plan, schedule), notice: null };
}

async function tick(tx: Transaction, { at, ...key }: Tick) {
  await lockPlans(tx, key.workspaceId);
  const [plan] = await tx.select().from(testPlans).where(isRow(testPlans, key));
  if (!plan?.schedule || !plan.armedBy || plan.nextRunAt?.toISOString() !== at) return;
  const caller = await callerNow(tx, key.workspaceId, plan.armedBy);
  if (!caller || !may(caller, "operate"))
    return disarm(tx, plan, `${plan.armedBy.actor.name}, who armed it, no longer has Full access.`, caller);

  const entry = { action: EXECUTION_STARTED, tool: null } as const;
  let notice = null;
  try {
    const started = await tx.transaction((attempt) => startPlan(attempt, caller, plan, { trigger: "schedule" }));
    await record(tx, caller, { ...entry, ...startedEntry(started) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notice = `The run that was due at ${at} did not start. ${error.message}`;
    const summary = `tried to run the test plan “${plan.name}” on its schedule`;
    await record(tx, caller, { ...entry, summary, error: error.toJSON() });
  }
  const nextRunAt = await queueTick(tx, plan, plan.schedule, plan.nextRunAt);
  await tx.update(testPlans).set({ nextRunAt, notice }).where(isRow(testPlans, plan));
}

export const planTick: Job<Tick> = defineJob({
  name: "plan-tick",
  slots: 2,
  expireSeconds: 60,
  retries: 1000,
  handle: (data: Tick) => inWorkspace(data.workspaceId, (tx) => tick(tx, data)).then(wakeQueue),
});
