import { Badge, Status } from "@/app/_ui/badge";
import { CASE_STATUSES } from "@/app/_ui/case-status";
import { pagesOf } from "@/lib/links";
import type { ListedCase } from "../../workflows/[workflowId]/cases/verdict";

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
