import type { TestOutcome } from "@/lib/cases/outcomes";
import type { Tone } from "./badge";

/** How a test's last result reads, wherever it is listed. */
export const CASE_STATUSES: Record<TestOutcome | "not_run", { label: string; tone: Tone }> = {
  passed: { label: "Passed", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
  errored: { label: "Errored", tone: "warn" },
  incomplete: { label: "Incomplete", tone: "info" },
  skipped: { label: "Skipped", tone: "neutral" },
  notAsserted: { label: "Not asserted", tone: "neutral" },
  not_run: { label: "Not run", tone: "neutral" },
};
