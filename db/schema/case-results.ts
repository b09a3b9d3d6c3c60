import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Actor } from "@/lib/activity/entry";
import type { Mismatch, TestOutcome } from "@/lib/cases/outcomes";
import type { Reach } from "@/lib/cases/reach";
import { instant, jsonText, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

/** The verdict on each run of a test case, which it outlives. `results` has it too, among tests of every kind. */
export const caseResults = pgTable(
  "case_results",
  {
    workspaceId: workspaceId(),
    /** The ID of its run. */
    id: uuid().notNull(),
    outcome: text().$type<TestOutcome>().notNull(),
    /** It tested a draft. */
    workInProgress: boolean().notNull(),
    ranAt: instant().notNull(),
    durationMs: doublePrecision(),
    /** Why it did not pass: a code to group by, and the same in words. */
    cause: text(),
    message: jsonText<string>(),
    userId: uuid().notNull(),
    connectionId: uuid(),
    actor: jsonText<Actor>().notNull(),
    batchId: uuid(),
    caseId: integer(),
    caseVersion: integer(),
    workflowId: uuid(),
    revision: integer(),
    /** The workflows that its run called, each as `ID@revision`. */
    called: text().array(),
    /** A connection at the Data Store level `none` is shown neither the message nor the mismatches. */
    readStore: boolean().notNull().default(false),
    mismatchCount: integer().notNull().default(0),
    mismatches: jsonText<Mismatch[]>(),
    reach: jsonText<Reach>(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    index("case_results_by_case")
      .on(table.workspaceId, table.caseId, table.id)
      .where(sql`case_id is not null`),
    index("case_results_by_revision")
      .on(table.workflowId, table.revision, table.caseId, table.id)
      .where(sql`workflow_id is not null`),
    index("case_results_by_batch")
      .on(table.batchId)
      .where(sql`batch_id is not null`),
    ownWorkspaceOnly(),
  ],
);
