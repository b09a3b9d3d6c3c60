export const RESULT_STATUSES = ["queued", "running", "passed", "failed", "aborted", "stopped", "not_executed"] as const;
export type ResultStatus = (typeof RESULT_STATUSES)[number];

export const EXECUTION_STATUSES = ["queued", "running", "completed", "stopped"] as const;
export type ExecutionStatus = (typeof EXECUTION_STATUSES)[number];

export const EXECUTION_TRIGGERS = ["manual", "rerun", "schedule"] as const;
export type ExecutionTrigger = (typeof EXECUTION_TRIGGERS)[number];
