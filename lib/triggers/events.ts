import { isDeepStrictEqual } from "node:util";
import { and, eq, inArray } from "drizzle-orm";
import { v7 as uuid } from "uuid";
import type { Transaction } from "@/db/client";
import { runs } from "@/db/schema/runs";
import { events, triggers } from "@/db/schema/triggers";
import { workflows } from "@/db/schema/workflows";
import type { Caller } from "@/lib/access/seat";
import { Refusal } from "@/lib/errors";
import type { JsonObject } from "@/lib/json";
import { formatBytes, LIMITS } from "@/lib/limits";
import { keyConflict } from "@/lib/runs/admit";
import { ownWorkflow } from "@/lib/runs/run";
import { visibleTo } from "@/lib/workflows/find";
import { queueRuns } from "./fire";
import { type Armed, isArmedAs } from "./state";

interface Posted {
  type: string;
  data: JsonObject;
  idempotencyKey?: string;
}

async function store(tx: Transaction, workspaceId: string, { type, data, idempotencyKey = "" }: Posted) {
  if (Buffer.byteLength(JSON.stringify(data)) > LIMITS.eventBytes) {
    const message = `data: The event is larger than the limit of ${formatBytes(LIMITS.eventBytes)}.`;
    throw new Refusal("LIMIT_EXCEEDED", message, "Send IDs, and let the workflow fetch the rest.");
  }
  const [stored] = await tx
    .insert(events)
    .values({ workspaceId, id: uuid(), type, data, idempotencyKey: idempotencyKey || null })
    .onConflictDoNothing()
    .returning({ id: events.id });
  if (stored) return { eventId: stored.id, repeated: false };
  const [first] = await tx
    .select()
    .from(events)
    .where(and(eq(events.workspaceId, workspaceId), eq(events.idempotencyKey, idempotencyKey)));
  if (first?.type !== type || !isDeepStrictEqual(first.data, data)) throw keyConflict();
  return { eventId: first.id, repeated: true };
}

/** Stores the event with a queued run of each workflow that listens. A connection with a list reaches only that list. */
export async function postEventOnce(tx: Transaction, caller: Caller, posted: Posted) {
  const { type, data } = posted;
  const event = await store(tx, caller.workspace.id, posted);
  const armed = (await tx.select().from(triggers).where(isArmedAs(caller.workspace.id, "event"))) as Armed[];
  const listening = armed.filter(
    ({ params, workflowId }) => params.type === type && (caller.connection?.workflowIds?.includes(workflowId) ?? true),
  );
  const keyFor = ({ workflowId }: Armed) => `${event.eventId} ${workflowId}`;
  for (const trigger of event.repeated ? [] : listening)
    await queueRuns(tx, trigger, [{ data: { [type]: data }, idempotencyKey: keyFor(trigger) }]);
  const started = await tx
    .select({ workflowId: runs.workflowId, executionId: runs.id })
    .from(runs)
    .innerJoin(workflows, ownWorkflow)
    .where(and(inArray(runs.idempotencyKey, listening.map(keyFor)), eq(runs.tool, "event"), visibleTo(caller)))
    .orderBy(runs.id);
  return { ...event, runs: started };
}
