import { z } from "zod";
import type { TestOutcome } from "@/lib/cases/outcomes";

/** The outcomes that lower the pass rate. */
export const FAILURES: readonly TestOutcome[] = ["failed", "errored", "incomplete"];

export const countsSchema = z.object({
  passed: z.number(),
  failed: z.number(),
  errored: z.number(),
  incomplete: z.number(),
  skipped: z.number(),
  notAsserted: z.number(),
  flaky: z.number().describe("Of the above: passed on a retry, or went the other way on the same revision or commit."),
  passRate: z.number().nullable().describe("passed ÷ (passed + failed + errored + incomplete), or null."),
});
export type Counts = z.infer<typeof countsSchema>;

export function withPassRate(counts: Omit<Counts, "passRate">): Counts {
  const judged = counts.passed + counts.failed + counts.errored + counts.incomplete;
  return { ...counts, passRate: judged > 0 ? counts.passed / judged : null };
}
