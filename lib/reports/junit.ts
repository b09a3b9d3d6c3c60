import builder from "xmlbuilder";
import { countOf, differencesOf, type Report, type ReportedCase, STATUS_LABELS } from "./report";

const ELEMENTS = {
  passed: null,
  failed: "failure",
  errored: "error",
  incomplete: "error",
  outdated: "skipped",
  skipped: "skipped",
  notAsserted: "skipped",
  not_run: "skipped",
} as const;

const secondsOf = (cases: ReportedCase[]) =>
  (cases.reduce((sum, { durationMs }) => sum + (durationMs ?? 0), 0) / 1000).toFixed(3);

function totalsOf(cases: ReportedCase[]) {
  const [tests, failures, errors] = [cases.length, countOf(cases, "failed"), countOf(cases, "errored", "incomplete")];
  return {
    tests,
    failures,
    errors,
    skipped: tests - failures - errors - countOf(cases, "passed"),
    time: secondsOf(cases),
  };
}

/** A workflow's report, or one suite of a plan on one target. */
export type JunitSuite = Pick<Report, "name" | "cases"> & Partial<Report>;

/** A character that XML forbids becomes U+FFFD. */
export function toJunit(reports: JunitSuite[]) {
  const root = builder.create(
    "testsuites",
    { version: "1.0", encoding: "UTF-8" },
    {},
    { invalidCharReplacement: "\ufffd" },
  );
  root.att({ name: "Greenroom", ...totalsOf(reports.flatMap(({ cases }) => cases)) });
  for (const { workflowId, name, revision, cases } of reports) {
    const suite = root.ele("testsuite", { name, ...totalsOf(cases) });
    const properties = workflowId === undefined ? undefined : suite.ele("properties");
    for (const [name, value] of Object.entries({ workflowId, revision })) properties?.ele("property", { name, value });
    const names = new Set<string>();
    for (const testCase of cases) {
      const { caseId, status, cause, message, note } = testCase;
      // Readers merge tests of one name, and a pass could then hide a failure.
      const unique = names.has(testCase.name) ? `${testCase.name} (case ${caseId})` : testCase.name;
      names.add(unique);
      const element = suite.ele("testcase", { name: unique, classname: name, time: secondsOf([testCase]) });
      const kind = ELEMENTS[status];
      if (!kind) continue;
      const verdict = element.ele(kind, {
        message: [message, note].filter(Boolean).join(" ") || STATUS_LABELS[status],
      });
      if (kind !== "skipped")
        verdict.att("type", cause ?? status).txt(differencesOf(testCase).join("\n") || (message ?? ""));
    }
  }
  return `${root.end({ pretty: true })}\n`;
}
