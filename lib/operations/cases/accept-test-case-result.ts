import { and, desc, eq } from "drizzle-orm";
import { caseResults } from "@/db/schema/case-results";
import { runs } from "@/db/schema/runs";
import { acceptedFrom } from "@/lib/cases/accept";
import { checkSpec } from "@/lib/cases/check";
import { findWorkflowCase } from "@/lib/cases/find";
import { requireCaseData } from "@/lib/cases/hidden";
import { reviseCase } from "@/lib/cases/save";
import { Refusal } from "@/lib/errors";
import * as fields from "@/lib/fields";
import { requireCalls } from "@/lib/runs/hidden-calls";
import { requireData } from "@/lib/runs/hidden-data";
import { findRunWhere } from "@/lib/runs/run";
import { defineChange } from "../define";
import { CASE_UPDATED, revised } from "./changes";
import { revisedCase } from "./present";

const tool = "accept_test_case_result";

const AGAIN = "Run the case again with run_test_cases, and look at its mismatches.";

export const acceptTestCaseResult = defineChange({
  name: tool,
  toolset: "cases",
  title: "Accept a result as expected",
  description:
    "Makes what a failed test case (caseId from get_test_cases) last did into what it expects: its output, route, writes or failure. " +
    "Use it only where the new behaviour is right. It is logged and shown to whoever publishes next, and the case must then run again.",
  permission: "edit",
  action: CASE_UPDATED,
  destructive: true,
  input: {
    caseId: fields.caseId,
    runId: fields
      .id("The runId of the result that you looked at. A newer result is then not accepted unseen.")
      .optional(),
  },
  output: revisedCase,
  async handle({ tx, caller }, { caseId, runId }) {
    const { testCase: old, workflow } = await findWorkflowCase(tx, caller, caseId);
    await requireCaseData(tx, caller, old);
    const [last] = await tx
      .select()
      .from(caseResults)
      .where(and(eq(caseResults.workspaceId, old.workspaceId), eq(caseResults.caseId, caseId)))
      .orderBy(desc(caseResults.id))
      .limit(1);
    if (last && (last.caseVersion !== old.version || (runId ?? last.id) !== last.id))
      throw new Refusal("REVISION_CONFLICT", "The case has been changed, or has run again, since that result.", AGAIN);
    const run = last?.outcome === "failed" ? await findRunWhere(tx, caller, eq(runs.id, last.id)) : undefined;
    if (!run?.trace || run.status === "timeout") {
      const message = `Only a failed result whose run came to an end and is still kept can be accepted, and this case ${last ? `is ${last.outcome}` : "has not run"}.`;
      throw new Refusal("INVALID_INPUT", message, AGAIN);
    }
    requireData(caller, run);
    requireCalls(run);
    const spec = await checkSpec(tx, caller, workflow, acceptedFrom(old.spec, run.trace), old.spec);
    const content = { name: old.name, description: old.description, spec, readStore: old.readStore || run.readStore };
    return revised(old, await reviseCase(tx, caller, old, content, tool), "accepted a result as expected for");
  },
});
