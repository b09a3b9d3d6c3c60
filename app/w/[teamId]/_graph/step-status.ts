import { Eye, Pin } from "lucide-react";
import type { StepState } from "@/lib/run-events";
import { ATTEMPT_STATUSES } from "../_runs/status";
import type { NodeStatus } from "./model";

export const STEP_STATUSES = {
  ...ATTEMPT_STATUSES,
  waiting_approval: { ...ATTEMPT_STATUSES.waiting_approval, label: "Waiting" },
  previewed: { label: "Previewed", tone: "info", icon: Eye },
  pinned: { label: "Pinned", tone: "info", icon: Pin },
  mocked: { label: "Mocked", tone: "info", icon: Pin },
  unreached: { label: "Not reached", tone: "neutral", dimmed: true },
} satisfies Record<string, NodeStatus>;

export type StepStatus = keyof typeof STEP_STATUSES;

/** By step number. */
export type StepStatuses = Partial<Record<number, StepStatus>>;

type Made = Pick<StepState, "stepNumber" | "status" | "workflowId" | "previewed" | "pinned" | "mocked">;

/** Each step as its last attempt left it. */
export function statusesOf(attempts: readonly Made[], unreached: readonly number[] = []): StepStatuses {
  const statuses: StepStatuses = Object.fromEntries(unreached.map((stepNumber) => [stepNumber, "unreached"]));
  for (const attempt of attempts) {
    const simulated = (["previewed", "pinned", "mocked"] as const).find((how) => attempt[how]);
    if (!attempt.workflowId)
      statuses[attempt.stepNumber] = (attempt.status === "succeeded" && simulated) || attempt.status;
  }
  return statuses;
}
