import { foreignKey, index, integer, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import type { StepEvent } from "@/lib/run-events";
import { jsonText, ownWorkspaceOnly } from "./columns";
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
    foreignKey({
      name: "relayed_progress_run",
      columns: [table.workspaceId, table.runId],
      foreignColumns: [runs.workspaceId, runs.id],
    }).onDelete("cascade"),
    index("relayed_progress_by_run").on(table.workspaceId, table.runId),
    ownWorkspaceOnly(),
  ],
);
