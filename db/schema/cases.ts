import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { Actor, Door } from "@/lib/activity/entry";
import type { BatchItems } from "@/lib/cases/batches/batch";
import type { GateVerdict } from "@/lib/cases/gate";
import type { AssertionMode } from "@/lib/cases/spec";
import type { CaseType } from "@/lib/cases/types/all";
import type { AnySpec } from "@/lib/cases/types/fields";
import type { WriteMode } from "@/lib/engine/host";
import { belongsTo, createdAt, instant, jsonText, ownWorkspaceOnly } from "./columns";
import { forms } from "./forms";
import { workspaceId } from "./tenants";
import { workflows } from "./workflows";

export const testCases = pgTable(
  "test_cases",
  {
    workspaceId: workspaceId(),
    /** Counted in each workspace. A deleted case keeps its row, so that its number is never given out again. */
    id: integer().notNull(),
    type: text().$type<CaseType>().notNull(),
    /** Only the type WORKFLOW has one, and an assertion mode. */
    workflowId: uuid(),
    /** Only the type JOURNEY has one. It repeats the spec. */
    formId: uuid(),
    name: text().notNull(),
    description: jsonText<string>().notNull(),
    /** Goes up whenever `spec` changes. A result counts only for the version that it ran. */
    version: integer().notNull(),
    /** These two repeat the spec, so that a list opens none. */
    writeMode: text().$type<WriteMode>().notNull(),
    assertionMode: text().$type<AssertionMode>(),
    spec: jsonText<AnySpec>().notNull(),
    /** Its data comes from a run that read a Data Store. */
    readStore: boolean().notNull(),
    updatedBy: jsonText<Actor>().notNull(),
    createdAt: createdAt(),
    updatedAt: createdAt(),
    deletedAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    belongsTo("test_cases_workflow", table, workflows, [table.workflowId, workflows.id]),
    belongsTo("test_cases_form", table, forms, [table.formId, forms.id]),
    index("test_cases_by_form")
      .on(table.formId, table.id)
      .where(sql`form_id is not null`),
    index("test_cases_by_workflow").on(table.workflowId, table.id),
    ownWorkspaceOnly(),
  ],
);

/** Cases deleted or weakened since their workflow was last published. The activity log keeps them for good. */
export const weakenings = pgTable(
  "weakenings",
  {
    workspaceId: uuid().notNull(),
    workflowId: uuid().notNull(),
    id: uuid().notNull(),
    caseId: integer().notNull(),
    name: text().notNull(),
    deleted: boolean().notNull(),
    reasons: text().array().notNull(),
    actor: jsonText<Actor>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.workflowId, table.id] }),
    belongsTo("weakenings_workflow", table, workflows, [table.workflowId, workflows.id]),
    ownWorkspaceOnly(),
  ],
);

/** Each time that a revision went Live, and how it met the gate. */
export const publications = pgTable(
  "publications",
  {
    workspaceId: uuid().notNull(),
    workflowId: uuid().notNull(),
    id: uuid().notNull(),
    revision: integer().notNull(),
    verdict: text().$type<GateVerdict>().notNull(),
    overrideReason: text(),
    actor: jsonText<Actor>().notNull(),
    createdAt: createdAt(),
    /** Null while it is Live. */
    endedAt: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.workflowId, table.id] }),
    belongsTo("publications_workflow", table, workflows, [table.workflowId, workflows.id]),
    ownWorkspaceOnly(),
  ],
);

/** One call of run_test_cases. Whoever holds its lease starts its cases; each run then looks after itself. */
export const caseBatches = pgTable(
  "case_batches",
  {
    workspaceId: workspaceId(),
    id: uuid().notNull(),
    idempotencyKey: text().notNull(),
    fingerprint: text().notNull(),
    userId: uuid().notNull(),
    connectionId: uuid(),
    actor: jsonText<Actor>().notNull(),
    door: text().$type<Door>().notNull(),
    address: text(),
    workflowIds: uuid().array().notNull(),
    items: jsonText<BatchItems>().notNull(),
    /** How many of its cases have been started or passed over. */
    position: integer().notNull(),
    leaseId: uuid(),
    /** Null once no further case will start. */
    leaseUntil: instant(),
    /** Why it ended early. */
    stopped: text(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    uniqueIndex("case_batches_idempotency").on(table.idempotencyKey, table.workspaceId),
    index("case_batches_open")
      .on(table.workspaceId)
      .where(sql`lease_until is not null`),
    ownWorkspaceOnly(),
  ],
);
