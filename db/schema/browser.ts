import { customType, integer, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { Actor } from "@/lib/activity/entry";
import type { NoteKind } from "@/lib/browser/notes";
import type { PageStep } from "@/lib/browser/steps";
import type { Logs } from "@/lib/evidence/logs";
import { testCases } from "./cases";
import { belongsTo, createdAt, jsonText, ownWorkspaceOnly } from "./columns";
import { planResults } from "./plans";
import { workspaceId } from "./tenants";

const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });

/** Knowledge and personas, which guide the model through steps in plain words. */
export const testNotes = pgTable(
  "test_notes",
  {
    workspaceId: workspaceId(),
    id: uuid().notNull(),
    kind: text().$type<NoteKind>().notNull(),
    name: text().notNull(),
    text: jsonText<string>().notNull(),
    updatedBy: jsonText<Actor>().notNull(),
    updatedAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.id] }),
    uniqueIndex("test_notes_name").on(table.workspaceId, table.kind, table.name),
    ownWorkspaceOnly(),
  ],
);

/** What a step in plain words became, the last time that it was resolved and worked. */
export const resolvedSteps = pgTable(
  "resolved_steps",
  {
    workspaceId: uuid().notNull(),
    caseId: integer().notNull(),
    /** Of all that the model was told, but for the page. */
    fingerprint: text().notNull(),
    step: jsonText<PageStep>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.caseId, table.fingerprint] }),
    belongsTo("resolved_steps_case", table, testCases, [table.caseId, testCases.id]),
    ownWorkspaceOnly(),
  ],
);

const ofAttempt = () => ({
  workspaceId: uuid().notNull(),
  resultId: integer().notNull(),
  attempt: integer().notNull(),
});

/** One row for each attempt, so that a pass on a retry keeps what the failure left. It expires with its execution. */
export const evidence = pgTable(
  "evidence",
  {
    ...ofAttempt(),
    console: jsonText<Logs["console"]>().notNull(),
    network: jsonText<Logs["network"]>().notNull(),
    /** Null where the trace was kept. */
    whyNoTrace: text(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.resultId, table.attempt] }),
    belongsTo("evidence_result", table, planResults, [table.resultId, planResults.id]),
    ownWorkspaceOnly(),
  ],
);

export const evidenceFiles = pgTable(
  "evidence_files",
  {
    ...ofAttempt(),
    name: text().notNull(),
    /** Null for the trace. */
    stepNumber: integer(),
    content: bytes().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspaceId, table.resultId, table.name] }),
    belongsTo(
      "evidence_files_evidence",
      table,
      evidence,
      [table.resultId, evidence.resultId],
      [table.attempt, evidence.attempt],
    ),
    ownWorkspaceOnly(),
  ],
);
