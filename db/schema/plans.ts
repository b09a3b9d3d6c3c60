import { sql } from "drizzle-orm";
import {
  boolean,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { Actor } from "@/lib/activity/entry";
import type { Mismatch } from "@/lib/cases/outcomes";
import type { CaseType } from "@/lib/cases/types/all";
import type { StepResult } from "@/lib/cases/types/kind";
import type { Device, NamedTarget, Settings, Starter } from "@/lib/plans/settings";
import type { ExecutionTrigger, ResultStatus } from "@/lib/plans/status";
import type { Schedule } from "@/lib/schedules";
import { belongsTo, createdAt, instant, jsonText, ownWorkspaceOnly } from "./columns";
import { workspaceId } from "./tenants";

/** The last number that each workspace has given out for each kind of thing, so that none is given out twice. */
export const counters = pgTable(
  "counters",
  { workspaceId: workspaceId(), name: text().notNull(), last: integer().notNull() },
  (table) => [primaryKey({ columns: [table.workspaceId, table.name] }), ownWorkspaceOnly()],
);

const numbered = () => ({ workspaceId: workspaceId(), id: integer().notNull() });

const described = () => ({
  name: text().notNull(),
  description: jsonText<string>().notNull(),
  updatedBy: jsonText<Actor>().notNull(),
  createdAt: createdAt(),
  updatedAt: createdAt(),
});

/** Named copies of a workspace's suites and plans. Version 1 is always there, and has no row. */
export const workspaceVersions = pgTable("workspace_versions", { ...numbered(), ...described() }, (table) => [
  primaryKey({ columns: [table.workspaceId, table.id] }),
  ownWorkspaceOnly(),
]);

export const testSuites = pgTable(
  "test_suites",
  {
    ...numbered(),
    ...described(),
    versionId: integer().notNull(),
    /** 0 at the top level. */
    parentId: integer().notNull(),
    type: text().$type<CaseType>().notNull(),
    tags: text().array().notNull(),
    /** In the order that they run. A case that has been deleted since is passed over. */
    caseIds: integer().array().notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.id] }), ownWorkspaceOnly()],
);

export const testPlans = pgTable(
  "test_plans",
  {
    ...numbered(),
    ...described(),
    versionId: integer().notNull(),
    devices: jsonText<Device[]>().notNull(),
    settings: jsonText<Settings>().notNull(),
    schedule: jsonText<Schedule>(),
    /** These two are set while the schedule is armed. */
    armedBy: jsonText<Starter>(),
    nextRunAt: instant(),
    /** Why the schedule was disarmed, or its last tick started nothing. */
    notice: text(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.id] }), ownWorkspaceOnly()],
);

export const planExecutions = pgTable(
  "plan_executions",
  {
    ...numbered(),
    /** Null for a single case. An execution outlives its plan. */
    planId: integer(),
    name: text().notNull(),
    trigger: text().$type<ExecutionTrigger>().notNull(),
    rerunOf: integer(),
    settings: jsonText<Settings>().notNull(),
    starter: jsonText<Starter>().notNull(),
    /** Repeats the starter's, for the safeguards that bind connections. */
    connectionId: uuid(),
    /** What CI says was tested. */
    commit: text(),
    branch: text(),
    stopped: boolean().notNull().default(false),
    /** Why it ends early. */
    message: text(),
    createdAt: createdAt(),
    startedAt: instant(),
    /** When a worker was last asked to take it up, or did. */
    touchedAt: createdAt(),
    endedAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    index("plan_executions_by_plan").on(table.workspaceId, table.planId, table.id),
    uniqueIndex("plan_executions_active")
      .on(table.workspaceId, table.planId)
      .where(sql`ended_at is null`),
    index("plan_executions_by_end").on(table.workspaceId, table.endedAt),
    ownWorkspaceOnly(),
  ],
);

/** One row for each case on each target of an execution, there from its start. */
export const planResults = pgTable(
  "plan_results",
  {
    ...numbered(),
    executionId: integer().notNull(),
    caseId: integer().notNull(),
    caseVersion: integer().notNull(),
    type: text().$type<CaseType>().notNull(),
    name: text().notNull(),
    workflowId: uuid(),
    /** The newest when the execution started, so that a later edit cannot ride on it. */
    revision: integer(),
    suiteId: integer(),
    suiteName: text(),
    target: jsonText<NamedTarget>().notNull(),
    status: text().$type<ResultStatus>().notNull(),
    /** How many have started. The verdict and the steps are those of the last. */
    attempts: integer().notNull().default(0),
    /** Set while it runs. Its worker renews it each second. */
    leaseUntil: instant(),
    startedAt: instant(),
    durationMs: doublePrecision(),
    cause: text(),
    message: jsonText<string>(),
    mismatchCount: integer().notNull().default(0),
    mismatches: jsonText<Mismatch[]>(),
    steps: jsonText<StepResult[]>(),
    /** Its row in `caseResults`, and for a workflow's case the run of its last attempt. */
    recordId: uuid(),
    runId: uuid(),
    /** These two decide who may read the verdict, as in `caseResults`. */
    readStore: boolean().notNull().default(false),
    called: text().array(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    belongsTo("plan_results_execution", table, planExecutions, [table.executionId, planExecutions.id]),
    index("plan_results_by_execution").on(table.workspaceId, table.executionId, table.id),
    index("plan_results_open")
      .on(table.workspaceId, table.status, table.executionId, table.id)
      .where(sql`status in ('queued', 'running')`),
    index("plan_results_by_record")
      .on(table.recordId)
      .where(sql`record_id is not null`),
    index("plan_results_running")
      .on(table.leaseUntil)
      .where(sql`lease_until is not null`),
    ownWorkspaceOnly(),
  ],
);
