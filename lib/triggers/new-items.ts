// Which of the items that a look found are new.
import { sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { seenItems } from "@/db/schema/triggers";
import type { StepError } from "@/lib/engine/trace";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { queueRuns } from "./fire";
import { type Found, idOf, keysOf } from "./look";
import { type Armed, changeTrigger, errorNow } from "./state";

const TOO_MANY: StepError = {
  code: "LIMIT_EXCEEDED",
  message: `All ${LIMITS.itemsPerLook} items that one look reads were new, so older new ones may have started no run.`,
  hint: "Look more often.",
};

const UNORDERED: StepError = {
  code: "LIMIT_EXCEEDED",
  message: `The query gives over ${LIMITS.itemsPerLook} rows and its IDs are not numbers, so a new row may be missed.`,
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
  const unseen = items.filter(({ seen }) => !seen);
  await tx.execute(sql`
    insert into ${seenItems} (workspace_id, workflow_id, item)
    select ${trigger.workspaceId}, ${trigger.workflowId}, unnest(${keysOf(unseen)}) on conflict do nothing`);
  await queueRuns(tx, trigger, fresh.reverse());

  let doubt: StepError | undefined;
  if (full && items[0] && isUnordered(trigger, items[0].data)) doubt = UNORDERED;
  else if (full && trigger.lastAt && oldestSeen < 0) doubt = TOO_MANY;
  const overflowed = trigger.overflowed || full;
  await changeTrigger(tx, trigger, { lastAt: new Date(), overflowed, lastError: doubt ? errorNow(doubt) : null });
}
