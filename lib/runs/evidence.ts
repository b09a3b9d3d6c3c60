// Which of a run's outputs are real enough to feed a later test.
import type { Start } from "@/lib/engine/host";
import type { Attempt, Trace } from "@/lib/engine/trace";
import { member } from "@/lib/engine/values";

/** With the key, so that a step is never given the output of another kind that once had its number. */
export const labelOf = (stepNumber: number, key: string) => `${stepNumber}:${key}`;

/** An output that has the shape of a real one. For a step inside a loop, the first is that of the first item. */
export const isUsable = ({ status, workflowId, previewed, unverified }: Attempt) =>
  status === "succeeded" && workflowId === undefined && !previewed && !unverified;

export const itemsLabelOf = (stepNumber: number) => `${stepNumber}:items`;

/** The list that a repeater went through. It is real even where the steps inside failed or were previewed. */
export function itemsOf({ key, workflowId, input, routing, unverified }: Attempt) {
  const isReal = key === "flow/repeater" && workflowId === undefined && !(routing ? routing.unverified : unverified);
  return isReal ? member(input, "items") : undefined;
}

export const restsOnSynthetic = ({ partial }: Start) =>
  partial?.seeds.some(({ source }) => source === "synthetic") ?? false;

/** The steps that really produced their output in this run, which later tests may take as history. */
export function evidenceOf(start: Start, trace: Trace | null): string[] {
  if (!trace || restsOnSynthetic(start)) return [];
  const simulated = new Set(trace.simulatedSteps);
  // With no event, the trigger only repeated its testingData.
  if (!start.trigger && !start.partial) simulated.add(trace.startingPoint.stepNumber);
  // A repeater's output is made of its steps' outputs.
  for (const { iterPath, pinned, previewed, mocked } of trace.steps) {
    if (pinned || previewed || mocked)
      for (const [around] of iterPath.replace(/>.*/, "").matchAll(/(?<=^|\])\d+/g)) simulated.add(Number(around));
  }
  const labels = new Set<string>();
  for (const attempt of trace.steps) {
    if (itemsOf(attempt)) labels.add(itemsLabelOf(attempt.stepNumber));
    // Tested alone, a repeater shows its items and runs none of its steps.
    const isDry = start.partial?.kind === "only" && attempt.key === "flow/repeater";
    if (isUsable(attempt) && !isDry && !simulated.has(attempt.stepNumber))
      labels.add(labelOf(attempt.stepNumber, attempt.key));
  }
  return [...labels];
}
