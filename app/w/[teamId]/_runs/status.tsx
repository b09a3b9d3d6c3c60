import { Ban, CirclePause, Clock, Eye, Hourglass, type LucideIcon, Zap } from "lucide-react";
import { Badge, Status, type Tone, TONES } from "@/app/_ui/badge";
import type { WriteMode } from "@/lib/engine/host";
import type { RunKind, RunStatus } from "@/lib/runs/status";

export const STATUSES: Record<RunStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  succeeded: { label: "Succeeded", tone: "good", icon: TONES.good.icon },
  failed: { label: "Failed", tone: "bad", icon: TONES.bad.icon },
  timeout: { label: "Timed out", tone: "warn", icon: Clock },
  cancelled: { label: "Cancelled", tone: "neutral", icon: Ban },
  running: { label: "Running", tone: "info", icon: TONES.info.icon },
  queued: { label: "Queued", tone: "neutral", icon: TONES.neutral.icon },
  waiting_approval: { label: "Waiting for a person", tone: "warn", icon: CirclePause },
};

const IN_A_WAIT = { label: "Waiting", tone: "info", icon: Hourglass } as const;

/** An attempt is `queued` only in a long wait. */
export const ATTEMPT_STATUSES = { ...STATUSES, queued: IN_A_WAIT };

/** A run in a long wait is stored as `queued`, with the time at which it goes on. */
export const lookOf = ({ status, resumesAt }: { status: RunStatus; resumesAt?: string | null }) =>
  resumesAt ? IN_A_WAIT : STATUSES[status];

export function StatusOf({ as: Shown = Status, ...run }: Parameters<typeof lookOf>[0] & { as?: typeof Status }) {
  const { label, ...look } = lookOf(run);
  return <Shown {...look}>{label}</Shown>;
}

export const MODE_LABELS: Record<WriteMode, string> = { preview: "Preview", execute: "Real run" };

export const KIND_LABELS: Record<RunKind, string> = {
  live: "Live",
  workflow_test: "Test run",
  step_test: "One step",
  case_test: "Test case",
};

/** A test run is the usual kind, and goes without saying. */
export function KindBadge({ kind }: { kind: RunKind }) {
  return kind !== "workflow_test" && <Badge tone={kind === "live" ? "good" : "neutral"}>{KIND_LABELS[kind]}</Badge>;
}

export function ModeBadge({ mode }: { mode: WriteMode }) {
  return <Badge {...(mode === "preview" ? { icon: Eye } : { icon: Zap, tone: "warn" })}>{MODE_LABELS[mode]}</Badge>;
}
