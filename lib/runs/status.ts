export const RUN_STATUSES = [
  "queued",
  "running",
  "waiting_approval",
  "succeeded",
  "failed",
  "cancelled",
  "timeout",
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const RUN_KINDS = ["workflow_test", "step_test", "case_test", "live"] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export type StopReason = Extract<RunStatus, "cancelled" | "timeout">;

/** It will change with no person's help. */
export const isInFlight = (status: RunStatus) => status === "queued" || status === "running";

export const hasEnded = (status: RunStatus) => !isInFlight(status) && status !== "waiting_approval";

/** None until the run has ended: a parked one's row holds only its time so far. */
export const timeTaken = ({ status, durationMs }: { status: RunStatus; durationMs: number | null }) =>
  hasEnded(status) ? durationMs : null;
