import { index, integer, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import type { StepEvent } from "@/lib/run-events";
import { belongsTo, jsonText, ownWorkspaceOnly } from "./columns";
import { runs } from "./runs";

/** A run's progress on its way to another server. Batch 0 is empty: it is the watcher's request for the rest. */
export const relayedProgress = pgTable(
  "relayed_progress",
  {
    workspaceId: uuid().notNull(),
    runId: uuid().notNull(),
    leaseId: uuid().notNull(),
    batch: integer().notNull(),
    events: jsonText<StepEvent[]>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.leaseId, table.batch] }),
    belongsTo("relayed_progress_run", table, runs, [table.runId, runs.id]),
    index("relayed_progress_by_run").on(table.workspaceId, table.runId),
    ownWorkspaceOnly(),
  ],
);
