import { CircleSlash, CircleStop, LoaderCircle, type LucideIcon } from "lucide-react";
import { Status, type Tone } from "@/app/_ui/badge";
import type { ResultOf } from "@/lib/operations/catalogue";
import type { ResultStatus } from "@/lib/plans/status";

export type Execution = ResultOf<"get_test_plan_execution_status">;
export type Result = ResultOf<"get_test_case_results">["items"][number];

export const STATUSES: Record<ResultStatus | "skipped", { label: string; tone?: Tone; icon?: LucideIcon }> = {
  passed: { label: "Passed", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
  aborted: { label: "Aborted", tone: "warn" },
  stopped: { label: "Stopped", icon: CircleStop },
  not_executed: { label: "Not executed", icon: CircleSlash },
  skipped: { label: "Skipped", icon: CircleSlash },
  running: { label: "Running", tone: "info", icon: LoaderCircle },
  queued: { label: "Queued" },
};

export function StatusOf({ status }: { status: keyof typeof STATUSES }) {
  const { label, ...look } = STATUSES[status];
  return <Status {...look}>{label}</Status>;
}

export const ExecutionStatus = ({ result, status }: Execution) => (
  <StatusOf status={result ?? (status === "queued" ? "queued" : "running")} />
);
