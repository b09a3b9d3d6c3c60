import { caseTarget, type TestCase } from "@/lib/cases/find";
import type { reviseCase } from "@/lib/cases/save";
import { summarize } from "./present";

export const CASE_CREATED = "test_cases.created";
export const CASE_UPDATED = "test_cases.updated";

/** The log names a case's fields and never holds their data. `how` follows the case's name. */
export const created = (testCase: TestCase, how: string) => ({
  result: summarize(testCase),
  entry: {
    summary: `created the test case “${testCase.name}” ${how}`,
    target: caseTarget(testCase),
    after: { workflowId: testCase.workflowId, writeMode: testCase.writeMode, assertionMode: testCase.assertionMode },
  },
});

export const revised = (
  old: TestCase,
  { testCase, changed, weakened, disarmed }: Awaited<ReturnType<typeof reviseCase>>,
  verb: string,
) => ({
  result: { ...summarize(testCase), weakened, disarmed },
  entry:
    changed.length === 0
      ? null
      : {
          summary: `${verb} the test case “${testCase.name}”`,
          target: caseTarget(testCase),
          before: { version: old.version, writeMode: old.writeMode },
          after: { version: testCase.version, writeMode: testCase.writeMode, changed },
        },
});
