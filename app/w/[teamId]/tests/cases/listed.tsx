import { Badge, Status, type Tone } from "@/app/_ui/badge";
import { pagesOf } from "@/lib/links";
import type { ListedCase } from "../../workflows/[workflowId]/cases/verdict";

export const CASE_STATUSES: Record<ListedCase["status"], { label: string; tone?: Tone }> = {
  passed: { label: "Passed", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
  errored: { label: "Errored", tone: "warn" },
  incomplete: { label: "Incomplete", tone: "info" },
  skipped: { label: "Skipped" },
  notAsserted: { label: "Not asserted" },
  not_run: { label: "Not run" },
};

export const CaseStatus = ({ status, caseChanged, workflowChanged }: ListedCase) => (
  <span className="inline-flex flex-wrap items-center gap-x-2">
    <Status tone={CASE_STATUSES[status].tone}>{CASE_STATUSES[status].label}</Status>
    {(caseChanged || workflowChanged) && <Badge>Changed since</Badge>}
  </span>
);

/** The page where a case is edited. */
export function homeOf(teamId: string, { id, workflowId, formId }: ListedCase) {
  const pages = pagesOf(teamId);
  if (workflowId) return pages.workflowCase(workflowId, id);
  return formId ? pages.form(formId) : pages.testCase(id);
}
