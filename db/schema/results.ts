// Tests of every kind and their results. `record_results` in 0003_results.sql is the only writer of results.
import { sql } from "drizzle-orm";
import { bigint, boolean, date, index, integer, pgTable, primaryKey, real, text, uuid } from "drizzle-orm/pg-core";
import type { Actor } from "@/lib/activity/entry";
import type { TestOutcome } from "@/lib/cases/outcomes";
import { createdAt, hashKey, instant, jsonText, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

/** What results are filtered and counted by. A coarse scope sums all those of one source and browser. */
export const resultScopes = pgTable(
  "result_scopes",
  {
    workspaceId: workspaceId(),
    id: hashKey().notNull(),
    coarseId: hashKey().notNull(),
    source: text().notNull(),
    suite: text().notNull(),
    browser: text().notNull(),
    workflowId: uuid(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.id] }), ownWorkspaceOnly()],
);

export const tests = pgTable(
  "tests",
  {
    workspaceId: uuid().notNull(),
    id: hashKey().notNull(),
    /** That of its latest report. */
    scopeId: hashKey().notNull(),
    caseId: integer(),
    /** Skipped results leave these four alone. */
    firstRanAt: instant(),
    lastRanAt: instant(),
    firstInProgressAt: instant(),
    lastInProgressAt: instant(),
    className: text().notNull(),
    name: text().notNull(),
    parameters: text().notNull(),
    reportedOwner: text(),
    /** Set in Greenroom. It outranks the one that reports give. */
    owner: text(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    index("tests_by_case")
      .on(table.caseId, table.workspaceId)
      .where(sql`case_id is not null`),
    ownWorkspaceOnly(),
  ],
);

/** Failures whose messages differ only in their particulars. */
export const failureCauses = pgTable(
  "failure_causes",
  { workspaceId: workspaceId(), id: hashKey().notNull(), code: text(), pattern: text() },
  (table) => [primaryKey({ columns: [table.workspaceId, table.id] }), ownWorkspaceOnly()],
);

/** One row for each test that has ended. Foreign keys would double the cost of an upload, so a trigger cascades. */
export const results = pgTable(
  "results",
  {
    workspaceId: uuid().notNull(),
    id: bigint({ mode: "number" }).generatedAlwaysAsIdentity(),
    testId: hashKey().notNull(),
    scopeId: hashKey().notNull(),
    ranAt: instant().notNull(),
    /** The same for results that tested the same code: a commit, or a revision with its case's version. */
    version: hashKey(),
    /** Set where it counts against the pass rate. */
    causeId: hashKey(),
    durationMs: real(),
    /** It tested a draft, or a branch other than the main one. */
    workInProgress: boolean().notNull(),
    /** It passed on a retry. */
    retried: boolean().notNull(),
    /** The result before it on the same version went the other way. */
    flipped: boolean().notNull().default(false),
    /** These two say who may read the message, as they do for a case's verdict. */
    readStore: boolean().notNull(),
    called: text().array(),
    outcome: text().$type<TestOutcome>().notNull(),
    message: text(),
    commit: text(),
    branch: text(),
    revision: integer(),
    caseVersion: integer(),
    runId: uuid(),
    uploadId: uuid(),
    planExecutionId: integer(),
    /** Null for an upload's results, which would repeat it thousands of times. */
    actor: jsonText<Actor>(),
  },
  (table) => [
    primaryKey({ name: "results_key", columns: [table.scopeId, table.ranAt, table.id] }),
    // Wide enough that walking a test's history opens no row.
    index("results_by_test").on(
      table.testId,
      table.ranAt,
      table.version,
      table.workspaceId,
      table.workInProgress,
      table.outcome,
      table.scopeId,
    ),
    index("results_failed_on")
      .on(table.version, table.testId)
      .where(sql`outcome in ('failed', 'errored') and version is not null`),
    ownWorkspaceOnly(),
  ],
);

/** A test that still runs and shows, but blocks no publish. */
export const quarantines = pgTable(
  "quarantines",
  {
    workspaceId: workspaceId(),
    testId: hashKey().notNull(),
    owner: text().notNull(),
    reason: text().notNull(),
    /** The last day, in the workspace's time zone. */
    until: date().notNull(),
    actor: jsonText<Actor>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.testId] }), ownWorkspaceOnly()],
);
