// What charts read in place of results. Triggers and functions in 0003_results.sql keep most of it.
import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, numeric, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import { hashKey, instant, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

const counter = () => integer().notNull();

/** Each result is counted once in each span of lib/insights/spans.ts. */
const slot = () => ({
  workspaceId: uuid().notNull(),
  bucket: instant().notNull(),
  scopeId: hashKey().notNull(),
  /** In seconds. */
  span: integer().notNull(),
  workInProgress: boolean().notNull(),
});

export const outcomeTallies = pgTable(
  "outcome_tallies",
  {
    ...slot(),
    coarse: boolean().notNull(),
    passed: counter(),
    failed: counter(),
    errored: counter(),
    incomplete: counter(),
    skipped: counter(),
    notAsserted: counter(),
    flaky: counter(),
    /** A histogram, as lib/insights/durations.ts reads it. */
    durations: numeric().notNull(),
  },
  (table) => [
    primaryKey({
      name: "outcome_tallies_key",
      columns: [table.workspaceId, table.coarse, table.span, table.bucket, table.scopeId, table.workInProgress],
    }),
    index("outcome_tallies_by_scope").on(table.scopeId, table.span, table.bucket),
    ownWorkspaceOnly(),
  ],
);

/** This and the next have no row for a plain pass, so they stay small. */
export const failureTallies = pgTable(
  "failure_tallies",
  { ...slot(), testId: hashKey().notNull(), causeId: hashKey().notNull(), failures: counter() },
  (table) => [
    primaryKey({
      name: "failure_tallies_key",
      columns: [
        table.workspaceId,
        table.workInProgress,
        table.span,
        table.bucket,
        table.testId,
        table.causeId,
        table.scopeId,
      ],
    }),
    index("failure_tallies_by_cause").on(table.causeId, table.span, table.bucket),
    ownWorkspaceOnly(),
  ],
);

export const flakeTallies = pgTable(
  "flake_tallies",
  { ...slot(), testId: hashKey().notNull(), retries: counter(), flips: counter() },
  (table) => [
    primaryKey({
      name: "flake_tallies_key",
      columns: [table.workspaceId, table.span, table.bucket, table.testId, table.scopeId, table.workInProgress],
    }),
    ownWorkspaceOnly(),
  ],
);

/** From a test's first failure to its next pass. */
export const failingSpells = pgTable(
  "failing_spells",
  {
    workspaceId: uuid().notNull(),
    testId: hashKey().notNull(),
    beganAt: instant().notNull(),
    /** Infinity while it lasts. */
    endedAt: instant().notNull(),
    workInProgress: boolean().notNull(),
    lasting: boolean().generatedAlwaysAs(
      sql`case when isfinite(ended_at) then ended_at - began_at >= interval '24 hours' else true end`,
    ),
  },
  (table) => [
    primaryKey({ name: "failing_spells_key", columns: [table.testId, table.workInProgress, table.beganAt] }),
    index("failing_spells_lasting")
      .on(table.workspaceId, table.workInProgress, table.endedAt, table.beganAt, table.testId)
      .where(sql`lasting`),
    index("failing_spells_brief")
      .on(table.workspaceId, table.endedAt)
      .where(sql`not lasting`),
    ownWorkspaceOnly(),
  ],
);

/** Finished runs, as lib/insights/run-tallies.ts moves them here. Each is counted for three subjects. */
export const runTallies = pgTable(
  "run_tallies",
  {
    workspaceId: workspaceId(),
    /** The workspace itself or a workflow, by quarter hour, or a connection, by calendar month in UTC. */
    subjectId: uuid().notNull(),
    live: boolean().notNull(),
    bucket: instant().notNull(),
    succeeded: counter(),
    failed: counter(),
    timeout: counter(),
    cancelled: counter(),
  },
  (table) => [
    primaryKey({ name: "run_tallies_key", columns: [table.workspaceId, table.subjectId, table.live, table.bucket] }),
    ownWorkspaceOnly(),
  ],
);

/** What `usage` gained in each quarter hour. */
export const usageTallies = pgTable(
  "usage_tallies",
  {
    workspaceId: workspaceId(),
    bucket: instant().notNull(),
    connectionId: uuid().notNull(),
    stepCredits: counter(),
    aiTokens: bigint({ mode: "number" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.bucket, table.connectionId] }), ownWorkspaceOnly()],
);
