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

/** Those that a list of cases can be narrowed to. */
export const FILTERED_STATUSES = ["passed", "failed", "errored", "incomplete", "not_run"] as const;

export const STATUS_OPTIONS = FILTERED_STATUSES.map((value) => ({ value, label: CASE_STATUSES[value].label }));
