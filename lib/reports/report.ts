import type { Mismatch, TestOutcome } from "@/lib/cases/outcomes";

export const REPORT_FORMATS = ["html", "junit", "csv"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** `outdated` passed, but the workflow or the case has changed since. */
export type ReportStatus = TestOutcome | "not_run" | "outdated";

export const STATUS_LABELS: Record<ReportStatus, string> = {
  passed: "Passed",
  failed: "Failed",
  errored: "Errored",
  incomplete: "Incomplete",
  outdated: "Outdated",
  skipped: "Skipped",
  notAsserted: "Not asserted",
  not_run: "Not run",
};

export interface ReportedCase {
  caseId: number | null;
  name: string;
  status: ReportStatus;
  /** What has changed since it ran. */
  note?: string;
  revision?: number | null;
  runId?: string | null;
  ranAt?: string;
  ranBy?: string;
  durationMs?: number | null;
  cause?: string | null;
  message?: string | null;
  mismatches: Mismatch[];
  mismatchCount: number;
}

/** It holds no time of its own, so the same results always give the same text. */
export interface Report {
  workflowId: string;
  name: string;
  revision: number;
  cases: ReportedCase[];
}

export const countOf = (cases: ReportedCase[], ...statuses: ReportStatus[]) =>
  cases.filter(({ status }) => statuses.includes(status)).length;

export const tally = (cases: ReportedCase[]) =>
  (Object.keys(STATUS_LABELS) as ReportStatus[])
    .map((status) => ({ status, label: STATUS_LABELS[status], count: countOf(cases, status) }))
    .filter(({ count }) => count > 0);

export function sidesOf({ subject, path, problem, expected, actual }: Mismatch) {
  const ownPath = subject === "route" || subject === "writes";
  return {
    path: ownPath ? path : `${subject}${path && !path.startsWith("[") ? "." : ""}${path}`,
    expected: problem === "unexpected" ? "nothing" : JSON.stringify(expected),
    actual: problem === "missing" ? "nothing" : JSON.stringify(actual),
  };
}

export const omittedOf = ({ mismatches, mismatchCount }: ReportedCase) =>
  mismatchCount > mismatches.length ? `${mismatchCount - mismatches.length} more not shown` : undefined;

/** A line for each difference. */
export const differencesOf = (testCase: ReportedCase) =>
  testCase.mismatches
    .map(sidesOf)
    .map(({ path, expected, actual }) => `${path}: expected ${expected}, got ${actual}`)
    .concat(omittedOf(testCase) ?? []);
