import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Actor } from "@/lib/activity/entry";
import type { Mismatch, TestOutcome } from "@/lib/cases/outcomes";
import type { Reach } from "@/lib/cases/reach";
import { instant, jsonText, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

/** One row for each test that has ended, of any kind. It refers to no run, so that it outlives its run. */
export const testResults = pgTable(
  "test_results",
  {
    workspaceId: workspaceId(),
    /** A version 7 UUID. For a test case, the ID of its run. */
    id: uuid().notNull(),
    /** The same for every result of one test. For a test case it is `case:ID`, which a new name does not change. */
    testKey: text().notNull(),
    source: text().notNull(),
    suite: text().notNull(),
    className: text().notNull().default(""),
    name: text().notNull(),
    parameters: text().notNull().default(""),
    browser: text().notNull().default(""),
    outcome: text().$type<TestOutcome>().notNull(),
    /** It passed on a retry. */
    flaky: boolean().notNull().default(false),
    /** It tested a draft, or a branch other than the main one. */
    workInProgress: boolean().notNull(),
    ranAt: instant().notNull(),
    durationMs: doublePrecision(),
    /** Why it did not pass: a code to group by, and the same in words. */
    cause: text(),
    message: jsonText<string>(),
    userId: uuid().notNull(),
    connectionId: uuid(),
    actor: jsonText<Actor>().notNull(),

    // The rest is set for a test case.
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
    index("test_results_by_case")
      .on(table.workspaceId, table.caseId, table.id)
      .where(sql`case_id is not null`),
    index("test_results_by_revision")
      .on(table.workflowId, table.revision, table.caseId, table.id)
      .where(sql`workflow_id is not null`),
    index("test_results_by_batch")
      .on(table.batchId)
      .where(sql`batch_id is not null`),
    ownWorkspaceOnly(),
  ],
);
