import type { Tone } from "@/app/_ui/badge";
import type { ResultOf } from "@/lib/operations/catalogue";

export type Decision = ResultOf<"list_quality_decisions">["items"][number];

export const STATUSES: Record<Decision["status"], { label: string; tone: Tone }> = {
  open: { label: "Open", tone: "info" },
  done: { label: "Done", tone: "good" },
  dropped: { label: "Dropped", tone: "neutral" },
};
