// One look of a poll or a query at its source, and which of the items that it finds are new.
import { hash } from "node:crypto";
import { and, eq, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { seenItems } from "@/db/schema/triggers";
import { inWorkspace } from "@/db/workspace";
import { StepFailure } from "@/lib/engine/failure";
import { errorOf } from "@/lib/engine/run/recover";
import type { StepError } from "@/lib/engine/trace";
import { member } from "@/lib/engine/values";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { log } from "@/lib/log";
import { fetchEvents } from "@/lib/runs/fetch-events";
import { readTriggerCaller } from "@/lib/runs/starter";
import type { PollParams } from "@/lib/steps/trigger/poll";
import type { QueryTriggerParams } from "@/lib/steps/trigger/query";
import { planOf } from "@/lib/workflows/revisions";
import { queueRuns, starterName } from "./fire";
import { type Armed, changeTrigger, errorNow, type TriggerRef } from "./state";

/** Newest first. `full`: the source may hold more. */
type Found = { items: { key: string; data: Json; seen: boolean }[]; full: boolean } | { error: StepError };

export const seenBy = ({ workspaceId, workflowId }: TriggerRef) =>
  and(eq(seenItems.workspaceId, workspaceId), eq(seenItems.workflowId, workflowId));

function idOf({ type, params }: Armed, data: Json) {
  const { idField = "id", idColumn = "id" } = params as Partial<PollParams & QueryTriggerParams>;
  const id = (type === "query" ? ["row", idColumn] : idField.split(".")).reduce(member, data);
  if (id !== null && id !== undefined) return typeof id === "object" ? JSON.stringify(id) : String(id);
  throw new StepFailure("SERVICE_ERROR", `A row has no value in "${idColumn}".`, {
    hint: "Set idColumn to the column that tells one row from another.",
  });
}

const keyOf = (id: string) => hash("sha256", id).slice(0, 32);

const asArray = (keys: string[]) => sql`${`{${keys.join()}}`}::uuid[]`;

async function read(trigger: Armed, limit: number) {
  const { workspaceId, type } = trigger;
  const caller = await inWorkspace(workspaceId, (tx) => readTriggerCaller(tx, workspaceId, starterName(type)));
  const events = caller ? (await fetchEvents(caller, await planOf(trigger), limit)).events : [];
  const byKey = new Map<string, Json>();
  for (const data of events) {
    const key = keyOf(idOf(trigger, data));
    if (!byKey.has(key)) byKey.set(key, data);
  }
  const rows = await inWorkspace(workspaceId, (tx) =>
    tx
      .select({ item: seenItems.item })
      .from(seenItems)
      .where(and(seenBy(trigger), sql`${seenItems.item} = any(${asArray([...byKey.keys()])})`)),
  );
  const seen = new Set(rows.map(({ item }) => item.replaceAll("-", "")));
  return {
    items: [...byKey].map(([key, data]) => ({ key, data, seen: seen.has(key) })),
    full: events.length === limit,
  };
}

/** A query reads its newest rows, and further back only where all of those are new. */
export async function look(trigger: Armed): Promise<Found> {
  try {
    const newest = trigger.type === "query" ? await read(trigger, LIMITS.rowsPerLook) : undefined;
    if (newest && (!newest.full || !trigger.lastAt || newest.items.at(-1)?.seen)) return newest;
    return await read(trigger, LIMITS.itemsPerLook);
  } catch (error) {
    if (error instanceof StepFailure) return { error: errorOf(error) };
    log.error({ err: error, workflow: trigger.workflowId }, "A trigger could not look at its source.");
    return { error: { code: "INTERNAL_ERROR", message: "The look broke.", hint: "The server's log has the cause." } };
  }
}

const TOO_MANY: StepError = {
  code: "LIMIT_EXCEEDED",
  message: `All ${LIMITS.itemsPerLook} items that one look reads were new, so older new ones may have started no run.`,
  hint: "Look more often.",
};

const UNORDERED: StepError = {
  code: "LIMIT_EXCEEDED",
  message: `The query gives over ${LIMITS.rowsPerLook} rows and its IDs are not numbers, so a new row may be missed.`,
  hint: "Set orderColumn to a column that is highest in the newest row, such as its time.",
};

function isUnordered(trigger: Armed, data: Json) {
  return trigger.type === "query" && !trigger.params.orderColumn && Number.isNaN(Number(idOf(trigger, data)));
}

/** For the holder of the tick. The first look only notes what is there. Later ones queue a run for each new item. */
export async function settleLook(tx: Transaction, trigger: Armed, found: Found) {
  if ("error" in found) return void (await changeTrigger(tx, trigger, { lastError: errorNow(found.error) }));
  const { items, full } = found;
  const oldestSeen = items.findLastIndex(({ seen }) => seen);
  // Where the source outgrew a look, an unseen item behind all the seen ones is an old one that has come into view.
  const recent = trigger.overflowed && oldestSeen >= 0 ? items.slice(0, oldestSeen) : items;
  const fresh = trigger.lastAt ? recent.filter(({ seen }) => !seen) : [];
  const unseen = items.filter(({ seen }) => !seen).map(({ key }) => key);
  await tx.execute(sql`
    insert into ${seenItems} (workspace_id, workflow_id, item)
    select ${trigger.workspaceId}, ${trigger.workflowId}, unnest(${asArray(unseen)}) on conflict do nothing`);
  await queueRuns(tx, trigger, fresh.reverse());

  let doubt: StepError | undefined;
  if (full && items[0] && isUnordered(trigger, items[0].data)) doubt = UNORDERED;
  else if (full && trigger.lastAt && oldestSeen < 0) doubt = TOO_MANY;
  const overflowed = trigger.overflowed || full;
  await changeTrigger(tx, trigger, { lastAt: new Date(), overflowed, lastError: doubt ? errorNow(doubt) : null });
}
