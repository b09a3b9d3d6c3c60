// One look of a poll or a query at its source.
import { hash } from "node:crypto";
import { and, eq, sql } from "drizzle-orm";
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
import { starterName } from "./fire";
import type { Armed, TriggerRef } from "./state";

interface Item {
  key: string;
  data: Json;
  seen: boolean;
}

/** Newest first. `full`: the source may hold more. */
export type Found = { items: Item[]; full: boolean } | { error: StepError };

export const seenBy = ({ workspaceId, workflowId }: TriggerRef) =>
  and(eq(seenItems.workspaceId, workspaceId), eq(seenItems.workflowId, workflowId));

export function idOf({ type, params }: Armed, data: Json) {
  const { idField = "id", idColumn = "id" } = params as Partial<PollParams & QueryTriggerParams>;
  const id = (type === "query" ? ["row", idColumn] : idField.split(".")).reduce(member, data);
  if (id !== null && id !== undefined) return typeof id === "object" ? JSON.stringify(id) : String(id);
  throw new StepFailure("SERVICE_ERROR", `A row has no value in "${idColumn}".`, {
    hint: "Set idColumn to the column that tells one row from another.",
  });
}

export const keysOf = (items: Pick<Item, "key">[]) => sql`${`{${items.map(({ key }) => key).join()}}`}::uuid[]`;

async function withSeen(trigger: Armed, events: Json[]): Promise<Item[]> {
  const items = events.map((data) => ({ key: hash("sha256", idOf(trigger, data)).slice(0, 32), data }));
  const rows = await inWorkspace(trigger.workspaceId, (tx) =>
    tx
      .select({ item: seenItems.item })
      .from(seenItems)
      .where(and(seenBy(trigger), sql`${seenItems.item} = any(${keysOf(items)})`)),
  );
  const seen = new Set(rows.map(({ item }) => item.replaceAll("-", "")));
  return items.map((item) => ({ ...item, seen: seen.has(item.key) }));
}

/** All of a source, up to the limit. One that is known to be larger is read only as far back as a seen item. */
async function read(trigger: Armed): Promise<Found> {
  const { workspaceId, type, overflowed } = trigger;
  const caller = await inWorkspace(workspaceId, (tx) => readTriggerCaller(tx, workspaceId, starterName(type)));
  const plan = await planOf(trigger);
  const size = type === "query" ? LIMITS.rowsPerPage : LIMITS.itemsPerLook;
  const byKey = new Map<string, Item>();
  let full = true;
  for (let offset = 0; caller && full && offset < LIMITS.itemsPerLook; offset += size) {
    const page = await withSeen(trigger, (await fetchEvents(caller, plan, size, offset)).events);
    for (const item of page) if (!byKey.has(item.key)) byKey.set(item.key, item);
    full = page.length === size;
    if (overflowed && page.some(({ seen }) => seen)) break;
  }
  return { items: [...byKey.values()], full };
}

export async function look(trigger: Armed): Promise<Found> {
  try {
    return await read(trigger);
  } catch (error) {
    if (error instanceof StepFailure) return { error: errorOf(error) };
    log.error({ err: error, workflow: trigger.workflowId }, "A trigger could not look at its source.");
    return { error: { code: "INTERNAL_ERROR", message: "The look broke.", hint: "The server's log has the cause." } };
  }
}
