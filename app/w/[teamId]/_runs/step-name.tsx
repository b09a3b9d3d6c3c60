import type { Step } from "@/lib/engine/definition";
import type { Attempt } from "@/lib/engine/trace";

export type NameOf = (stepNumber: number) => string;

export function namesOf(steps: readonly Step[]): NameOf {
  const names = new Map(steps.map((step) => [step.step_number, `${step.step_number}. ${step.name}`]));
  return (stepNumber) => names.get(stepNumber) ?? `step ${stepNumber}`;
}

/** "3[0]" as "item 1 of step 3", and "5>" as "called by step 5". */
export const placeOf = (iterPath: string) =>
  Array.from(iterPath.matchAll(/(\d+)(?:\[(\d+)\])?/g), ([, step, item]) =>
    item === undefined ? `called by step ${step}` : `item ${Number(item) + 1} of step ${step}`,
  ).reverse();

export function StepName({
  attempt: { stepNumber, name, iterPath, attempt },
}: {
  attempt: Pick<Attempt, "stepNumber" | "name" | "iterPath" | "attempt">;
}) {
  const notes = [...placeOf(iterPath), ...(attempt > 1 ? [`try ${attempt}`] : [])];
  return (
    <span className="min-w-0 wrap-anywhere">
      <span className="text-muted tabular-nums">{stepNumber}.</span> <span className="font-medium">{name}</span>
      {notes.length > 0 && <span className="text-xs text-muted"> · {notes.join(", ")}</span>}
    </span>
  );
}
