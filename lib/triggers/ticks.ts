// The clock of schedules, polls and queries. Each tick's job queues the next, in the transaction that queues its runs.
import type { Transaction } from "@/db/client";
import { inWorkspace } from "@/db/workspace";
import { defineJob, enqueue, type Job } from "@/lib/jobs/queue";
import { resumeSoon } from "@/lib/runs/resume";
import { nextTime, type Schedule } from "@/lib/schedules";
import { queueRuns } from "./fire";
import { look } from "./look";
import { settleLook } from "./new-items";
import { type Armed, changeTrigger, findTrigger, type Trigger, type TriggerRef } from "./state";

type Tick = TriggerRef & { at: string };

/** Undefined for a trigger that keeps no clock. */
export function scheduleOf({ type, params }: Pick<Trigger, "type" | "params">): Schedule | undefined {
  const { cron, timeZone, every } = params as Schedule;
  if (type === "schedule") return { cron, timeZone, every };
  return type === "poll" || type === "query" ? { every: every ?? "5m" } : undefined;
}

export async function setNextTick(tx: Transaction, { workspaceId, workflowId, type }: Trigger, at: Date | null) {
  await changeTrigger(tx, { workspaceId, workflowId }, { nextAt: at });
  const job = type === "schedule" ? scheduleTick : sourceTick;
  if (at) await enqueue(tx, job, { workspaceId, workflowId, at: at.toISOString() }, { at });
}

/** Undefined where the tick has been taken, or publishing has set another. */
async function dueTrigger(tx: Transaction, tick: Tick, lock: boolean) {
  const trigger = await findTrigger(tx, tick, { lock });
  return trigger?.nextAt?.toISOString() === tick.at ? (trigger as Armed) : undefined;
}

/** Ticks that passed while no worker ran are not made up: this late one stands for them all. */
async function takeTick(tick: Tick, work: (tx: Transaction, trigger: Armed) => Promise<unknown>) {
  await inWorkspace(tick.workspaceId, async (tx) => {
    const trigger = await dueTrigger(tx, tick, true);
    if (!trigger) return;
    const due = new Date(tick.at);
    await work(tx, trigger);
    await setNextTick(tx, trigger, nextTime(scheduleOf(trigger) ?? {}, new Date(Math.max(Date.now(), +due)), due));
  });
  resumeSoon();
}

// A job that gave up would stop the trigger's clock for good.
const retries = 1_000_000;

export const scheduleTick: Job<Tick> = defineJob<Tick>({
  name: "schedule-tick",
  slots: 4,
  expireSeconds: 15,
  retries,
  handle: (tick) =>
    takeTick(tick, async (tx, trigger) => {
      await queueRuns(tx, trigger, [{ data: { at: tick.at } }]);
      await changeTrigger(tx, trigger, { lastAt: new Date(tick.at) });
    }),
});

export const sourceTick: Job<Tick> = defineJob<Tick>({
  name: "source-tick",
  slots: 8,
  expireSeconds: 90,
  retries,
  async handle(tick) {
    const trigger = await inWorkspace(tick.workspaceId, (tx) => dueTrigger(tx, tick, false));
    if (!trigger) return;
    const found = await look(trigger);
    await takeTick(tick, (tx, current) => settleLook(tx, current, found));
  },
});
