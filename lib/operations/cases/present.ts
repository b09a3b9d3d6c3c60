import { z } from "zod";
import type { Caller } from "@/lib/access/seat";
import { actorSchema } from "@/lib/activity/entry";
import type { CaseHead } from "@/lib/cases/find";
import { messageFor } from "@/lib/cases/hidden";
import { mismatchSchema, TEST_OUTCOMES } from "@/lib/cases/outcomes";
import type { CaseResult } from "@/lib/cases/results";
import { ASSERTION_MODES } from "@/lib/cases/spec";
import { CASE_TYPES } from "@/lib/cases/types/all";
import * as fields from "@/lib/fields";
import { hidesData } from "@/lib/runs/hidden-data";
import { clip, leading, responseBudget } from "../budget";
import { disarmed } from "../plans/fields";
import { writeMode } from "../runs/present";

export const caseName = fields.name;
export const caseDescription = z.string().max(1000).describe("What the case is for.");

export const caseSummary = z.object({
  id: z.number(),
  type: z.enum(CASE_TYPES),
  name: z.string(),
  description: z.string(),
  workflowId: z.string().nullable().describe("Only the type WORKFLOW has one, and an assertionMode."),
  formId: z.string().nullable().describe("Only the type JOURNEY has one."),
  version: z.number().describe("Goes up with each change to what the case runs or asserts."),
  writeMode,
  assertionMode: z.enum(ASSERTION_MODES).nullable(),
  updatedAt: z.string(),
  updatedBy: actorSchema,
});

export function summarize(testCase: CaseHead): z.infer<typeof caseSummary> {
  const { id, type, name, description, workflowId, formId, version, writeMode, assertionMode, updatedBy } = testCase;
  const updatedAt = testCase.updatedAt.toISOString();
  return { id, type, name, description, workflowId, formId, version, writeMode, assertionMode, updatedAt, updatedBy };
}

export const revisedCase = caseSummary.extend({
  weakened: z
    .array(z.string())
    .describe("How it may now pass where it would not have. Whoever publishes next is told."),
  disarmed,
});

export const verdictShape = {
  cause: z.string().nullable().describe("A code for why it did not pass."),
  message: z.string().nullable(),
  mismatches: z.array(mismatchSchema),
  mismatchCount: z.number().describe("All of them, where mismatches holds only the first."),
};

type Judged = Pick<CaseResult, "cause" | "message" | "mismatches" | "mismatchCount" | "readStore"> & CallsSeen;

/** `callsHidden`: the run called a workflow that the caller does not see. */
type CallsSeen = { callsHidden: boolean };

export function presentVerdict(caller: Caller, result: Judged) {
  const { cause, mismatchCount, callsHidden } = result;
  const message = messageFor(caller, result);
  // What a call returned stays, as in the run itself. A write's params may be the callee's own.
  const shown = (hidesData(caller, result) ? [] : (result.mismatches ?? [])).filter(
    ({ subject }) => !callsHidden || subject === "output" || subject === "response",
  );
  const share = responseBudget(caller) / 8;
  return { cause, message: message && clip(message, share), mismatches: leading(shown, share), mismatchCount };
}

export const lastResultSchema = z.object({
  outcome: z.enum(TEST_OUTCOMES),
  runId: z.string().nullable().describe("For a workflow's case: the executionId for get_workflow_execution."),
  resultId: z.number().nullable().describe("Where a plan or execute_test_case ran it: for get_test_step_results."),
  revision: z.number().nullable(),
  caseVersion: z.number().nullable(),
  workInProgress: z.boolean().describe("It tested a draft."),
  ranAt: z.string(),
  ranBy: actorSchema,
  durationMs: z.number().nullable(),
  ...verdictShape,
});

export function presentResult(
  caller: Caller,
  result: CaseResult & CallsSeen & { resultId: number | null },
): z.infer<typeof lastResultSchema> {
  const { outcome, id, workflowId, resultId, revision, caseVersion, workInProgress, actor: ranBy, durationMs } = result;
  const ranAt = result.ranAt.toISOString();
  return {
    outcome,
    runId: workflowId && id,
    resultId,
    revision,
    caseVersion,
    workInProgress,
    ranAt,
    ranBy,
    durationMs,
    ...presentVerdict(caller, result),
  };
}
