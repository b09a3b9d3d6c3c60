import { z } from "zod";
import type { ReportedTest } from "./report";

export const uploadCounts = z.object({
  tests: z.int(),
  passed: z.int(),
  failed: z.int(),
  errored: z.int(),
  skipped: z.int(),
  flaky: z.int().describe("Those of the passed that needed a retry."),
});
export type UploadCounts = z.infer<typeof uploadCounts>;

export function countTests(tests: ReportedTest[]): UploadCounts {
  const counts = { tests: tests.length, passed: 0, failed: 0, errored: 0, skipped: 0, flaky: 0 };
  for (const { outcome, flaky } of tests) {
    counts[outcome]++;
    if (flaky) counts.flaky++;
  }
  return counts;
}

/** "12 tests: 10 passed, 2 failed". */
export function describeCounts({ tests, ...parts }: UploadCounts) {
  const shown = Object.entries(parts).flatMap(([word, count]) =>
    count ? `${count.toLocaleString("en")} ${word}` : [],
  );
  return tests ? `${tests.toLocaleString("en")} ${tests === 1 ? "test" : "tests"}: ${shown.join(", ")}` : "no tests";
}
