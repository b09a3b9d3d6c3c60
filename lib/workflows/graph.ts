import type { Step } from "@/lib/engine/definition";
import type { Plan, PlannedStep } from "@/lib/engine/plan";

export const linksOf = ({ next = [], branches = [] }: Step) => [
  ...new Set([...next, ...branches.flatMap((branch) => branch.next ?? [])]),
];

const successorsOf = ({ step, tools }: PlannedStep) => [...linksOf(step), ...tools];

/** A step's number, with those of all the steps that it can lead to. */
export function stepsFrom(plan: Plan, stepNumber: number) {
  const found = new Set([stepNumber]);
  for (const number of found) {
    const planned = plan.steps.get(number);
    if (planned) for (const next of successorsOf(planned)) found.add(next);
  }
  return found;
}

/** The steps that can lead to this one. */
export function stepsBefore(plan: Plan, stepNumber: number) {
  const predecessors = new Map([...plan.steps.keys()].map((number) => [number, [] as number[]]));
  for (const [number, planned] of plan.steps)
    for (const next of successorsOf(planned)) predecessors.get(next)?.push(number);
  const found = new Set(predecessors.get(stepNumber));
  for (const number of found) for (const earlier of predecessors.get(number) ?? []) found.add(earlier);
  return found;
}
