import { heldBatches } from "@/lib/cases/batches/drive";
import { driven } from "@/lib/runs/drive";

/** Says where a run has got to. Only the server that drives it knows, and no other is asked. */
export function describeProgress(executionId: string) {
  const batch = heldBatches.get(executionId);
  if (batch) return `${batch.progress.ended} of ${batch.progress.total} cases done`;
  const step = driven.get(executionId)?.progress.attempts.at(-1);
  if (!step) return undefined;
  return `At step ${step.stepNumber} (“${step.name}”)${step.workflowId ? " of a subflow" : ""}`;
}
