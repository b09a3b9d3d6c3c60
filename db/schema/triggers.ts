import { boolean, index, integer, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { StepError } from "@/lib/engine/trace";
import type { JsonObject } from "@/lib/json";
import type { TriggerType } from "@/lib/triggers/types";
import { belongsTo, createdAt, instant, jsonText, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";
import { workflows } from "./workflows";

/** The trigger of a workflow that is or was Live. The row outlasts unpublishing, so that a webhook keeps its address. */
export const triggers = pgTable(
  "triggers",
  {
    workspaceId: uuid().notNull(),
    workflowId: uuid().notNull(),
    /** Null while it is disarmed. */
    revision: integer(),
    type: text().$type<TriggerType>().notNull(),
    /** The step's params, so that finding who listens compiles nothing. */
    params: jsonText<JsonObject>().notNull(),
    /** A webhook's token: hashed to find it by, and sealed to show it again. */
    tokenHash: text(),
    tokenSealed: text(),
    /** A webhook's requests in the minute since `countedFrom`. */
    requests: integer().notNull().default(0),
    countedFrom: createdAt(),
    /** Whoever moves this on owns the tick. */
    nextAt: instant(),
    /** The last tick, or the last look that got an answer. Null until a source's existing items are known. */
    lastAt: instant(),
    /** The source has held more items than one look reads. */
    overflowed: boolean().notNull().default(false),
    lastError: jsonText<StepError & { at: string }>(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.workflowId] }),
    belongsTo("triggers_workflow", table, workflows, [table.workflowId, workflows.id]),
    uniqueIndex("triggers_by_token").on(table.tokenHash),
    ownWorkspaceOnly(),
  ],
);

/** A hash of the ID of each item or row that a trigger has seen since it was armed. */
export const seenItems = pgTable(
  "seen_items",
  { workspaceId: uuid().notNull(), workflowId: uuid().notNull(), item: uuid().notNull() },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.workflowId, table.item] }),
    belongsTo("seen_items_trigger", table, triggers, [table.workflowId, triggers.workflowId]),
    ownWorkspaceOnly(),
  ],
);

/** Posted events. They are kept as long as runs are, for previews and to know a repeated key. */
export const events = pgTable(
  "events",
  {
    workspaceId: workspaceId(),
    /** A version 7 UUID, so that its order is that of time. */
    id: uuid().notNull(),
    type: text().notNull(),
    idempotencyKey: text(),
    data: jsonText<JsonObject>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    index("events_by_type").on(table.workspaceId, table.type, table.id),
    uniqueIndex("events_idempotency").on(table.idempotencyKey, table.workspaceId),
    ownWorkspaceOnly(),
  ],
);
