import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  date,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  smallint,
  text,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { Actor, Door } from "@/lib/activity/entry";
import type { CaseUnderTest } from "@/lib/cases/spec";
import type { JournalEntry } from "@/lib/effects/ledger";
import type { Start, WriteMode } from "@/lib/engine/host";
import type { Failure, Trace } from "@/lib/engine/trace";
import type { RunKind, RunStatus, StopReason } from "@/lib/runs/status";
import { belongsTo, createdAt, instant, jsonText, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";
import { revisions } from "./workflows";

export const runs = pgTable(
  "runs",
  {
    workspaceId: uuid().notNull(),
    /** A version 7 UUID, so that its order is that of time. */
    id: uuid().notNull(),
    workflowId: uuid().notNull(),
    revision: integer().notNull(),
    kind: text().$type<RunKind>().notNull(),
    mode: text().$type<WriteMode>().notNull(),
    status: text().$type<RunStatus>().notNull(),
    userId: uuid().notNull(),
    connectionId: uuid(),
    actor: jsonText<Actor>().notNull(),
    door: text().$type<Door>().notNull(),
    address: text(),
    tool: text().notNull(),
    idempotencyKey: text(),
    fingerprint: text().notNull(),
    /** The failed run that this one goes on from. */
    retryOf: uuid(),
    credits: integer().notNull().default(0),
    /** Its data may come from a Data Store, so a connection at the Data Store level `none` is shown none of it. */
    readStore: boolean().notNull().default(false),
    /** Whoever holds the lease drives the run. Each claim takes a new ID, which shuts the last holder out. */
    leaseId: uuid(),
    /** With no holder: when a queued run is due. */
    leaseUntil: instant(),
    recoveries: smallint().notNull().default(0),
    deadline: instant().notNull(),
    stopReason: text().$type<StopReason>(),
    createdAt: createdAt(),
    durationMs: doublePrecision(),
    /** The steps whose output later tests may take as history, so that a search for one opens no trace. */
    evidence: text().array(),
    /** These three are set for the run of a test case. */
    batchId: uuid(),
    caseId: integer(),
    testCase: jsonText<CaseUnderTest>(),
    failure: jsonText<Failure>(),
    start: jsonText<Start>().notNull(),
    trace: jsonText<Trace>(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    belongsTo(
      "runs_revision",
      table,
      revisions,
      [table.workflowId, revisions.workflowId],
      [table.revision, revisions.revision],
    ),
    uniqueIndex("runs_idempotency").on(table.idempotencyKey, table.tool, table.workspaceId),
    index("runs_by_workflow").on(table.workflowId, table.id),
    index("runs_by_starter").on(table.workspaceId, table.userId, table.kind, table.mode, table.connectionId, table.id),
    index("runs_executed")
      .on(table.workflowId, table.id)
      .where(sql`mode = 'execute'`),
    index("runs_by_status")
      .on(table.workspaceId, table.status, table.id)
      .where(sql`status <> 'succeeded'`),
    index("runs_of_cases_unfinished")
      .on(table.workspaceId, table.batchId)
      .where(sql`batch_id is not null and status in ('queued', 'running', 'waiting_approval')`),
    index("runs_by_lease")
      .on(table.leaseUntil)
      .where(sql`lease_until is not null`),
    ownWorkspaceOnly(),
  ],
);

/** What an unfinished or failed run has asked of the outside, and what came back. A null entry is a call in flight. */
export const journal = pgTable(
  "journal",
  {
    workspaceId: uuid().notNull(),
    runId: uuid().notNull(),
    position: text().notNull(),
    entry: jsonText<JournalEntry>(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.runId, table.position] }),
    belongsTo("journal_run", table, runs, [table.runId, runs.id]),
    ownWorkspaceOnly(),
  ],
);

/**
 * Finished runs by quarter hour, the largest span that fits inside a day in every time zone. Each database session
 * counts in a shard of its own, so that runs do not queue for one row while a commit waits for the disk.
 * After an hour the counts move to `runTallies`.
 */
export const runRollups = pgTable(
  "run_rollups",
  {
    workspaceId: workspaceId(),
    bucket: instant().notNull(),
    workflowId: uuid().notNull(),
    /** The nil UUID for the runs of people and triggers. */
    connectionId: uuid().notNull(),
    kind: text().$type<RunKind>().notNull(),
    status: text().$type<RunStatus>().notNull(),
    shard: smallint().notNull(),
    runs: integer().notNull(),
  },
  (table) => [
    primaryKey({
      name: "run_rollups_key",
      columns: [
        table.workspaceId,
        table.bucket,
        table.workflowId,
        table.connectionId,
        table.kind,
        table.status,
        table.shard,
      ],
    }),
    ownWorkspaceOnly(),
  ],
);

/** What each connection has spent in a calendar month, in UTC. */
export const usage = pgTable(
  "usage",
  {
    workspaceId: workspaceId(),
    month: date().notNull(),
    connectionId: uuid().notNull(),
    stepCredits: integer().notNull().default(0),
    aiTokens: bigint({ mode: "number" }).notNull().default(0),
    apiUnits: integer().notNull().default(0),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.month, table.connectionId] }), ownWorkspaceOnly()],
);
