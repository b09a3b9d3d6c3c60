import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "@/db/client";
import { seenItems, triggers } from "@/db/schema/triggers";
import { nextTime } from "@/lib/schedules";
import type { Workflow } from "@/lib/workflows/find";
import { planOf } from "@/lib/workflows/revisions";
import { seenBy } from "./look";
import { changeTrigger, findTrigger, type Trigger, type TriggerRef } from "./state";
import { scheduleOf, setNextTick } from "./ticks";
import { triggerParamsOf, triggerTypeOf } from "./types";
import { newToken } from "./webhook/address";

/** What decides which items a trigger sees. How often it looks and how it signs in do not. */
function sourceOf({ type, params }: Pick<Trigger, "type" | "params">) {
  const { every, headers, order, ...source } = params;
  return { type, source };
}

async function forget(tx: Transaction, ref: TriggerRef) {
  await changeTrigger(tx, ref, { lastAt: null, overflowed: false });
  await tx.delete(seenItems).where(seenBy(ref));
}

export async function disarm(tx: Transaction, { workspaceId, id: workflowId }: Workflow) {
  await changeTrigger(tx, { workspaceId, workflowId }, { revision: null, nextAt: null, lastError: null });
  await forget(tx, { workspaceId, workflowId });
}

/** For a workflow found with `lock`. An unchanged trigger keeps its beat and what it has seen. Then `wakeQueue`. */
export async function arm(tx: Transaction, { workspaceId, id: workflowId }: Workflow, revision: number) {
  const ref = { workspaceId, workflowId };
  const plan = await planOf({ ...ref, revision }, tx);
  const before = await findTrigger(tx, ref, { lock: true });
  const type = triggerTypeOf(plan);
  const token = type === "webhook" && !before?.tokenHash && newToken(ref);
  const set = { revision, type, params: triggerParamsOf(plan), lastError: null, ...token };
  const [trigger] = await tx
    .insert(triggers)
    .values({ ...ref, ...set })
    .onConflictDoUpdate({ target: [triggers.workspaceId, triggers.workflowId], set })
    .returning();
  if (!trigger) throw new Error("The trigger was not stored.");

  const sameSource = before?.revision && isDeepStrictEqual(sourceOf(before), sourceOf(trigger));
  if (!sameSource) await forget(tx, ref);
  const schedule = scheduleOf(trigger);
  const now = new Date();
  // A source is looked at straight away, so that items count as new from the moment of publishing.
  if (type !== "schedule") await setNextTick(tx, trigger, schedule ? now : null);
  else if (schedule && !(sameSource && isDeepStrictEqual(scheduleOf(before), schedule)))
    await setNextTick(tx, trigger, nextTime(schedule, now));
}
