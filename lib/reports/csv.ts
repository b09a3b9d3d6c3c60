import { toCsv } from "@/lib/csv";
import { differencesOf, type Report, type ReportedCase } from "./report";

export const toReportCsv = ({ name: workflow, cases }: Report) =>
  toCsv<ReportedCase>(
    {
      workflow: () => workflow,
      caseId: ({ caseId }) => caseId,
      case: ({ name }) => name,
      status: ({ status }) => status,
      note: ({ note }) => note,
      revision: ({ revision }) => revision,
      ranAt: ({ ranAt }) => ranAt,
      ranBy: ({ ranBy }) => ranBy,
      durationMs: ({ durationMs }) => durationMs,
      cause: ({ cause }) => cause,
      message: ({ message }) => message,
      differences: (testCase) => differencesOf(testCase).join("\n"),
      runId: ({ runId }) => runId,
    },
    cases,
  );
