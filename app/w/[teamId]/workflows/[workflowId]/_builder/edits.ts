// What the canvas does to a definition. Each gives a new one, or throws a Refusal.
import type { Definition, Step } from "@/lib/engine/definition";
import type { Mutation } from "@/lib/engine/mutation-schema";
import { applyMutations } from "@/lib/engine/mutations";
import { isJsonObject, type Json } from "@/lib/json";
import { linksOf } from "@/lib/workflows/graph";
import { nodeIdOf, type Outlet, toolSteps } from "../../../_graph/steps";

export const highestNumber = ({ steps }: Definition) => Math.max(0, ...steps.map((step) => step.step_number));

export const stepOf = ({ steps }: Definition, stepNumber: number | undefined) =>
  steps.find((step) => step.step_number === stepNumber);

/** The step and its branches: all that has a `next`. */
export const holdersOf = (step: Step) =>
  [undefined, ...(step.branches ?? [])].map((branch) => {
    const outlet: Outlet = { from: step.step_number, branch: branch?.id };
    const holder: { next?: number[] } = branch ?? step;
    return { id: nodeIdOf(outlet), outlet, holder };
  });

export const followersOf = ({ steps }: Definition, outlet: Outlet) =>
  steps.flatMap(holdersOf).find(({ id }) => id === nodeIdOf(outlet))?.holder.next ?? [];

/** Sets fields, and removes those that are undefined. */
export const patched = <T extends object>(object: T, changes: Partial<T>) =>
  Object.fromEntries(Object.entries({ ...object, ...changes }).filter(([, value]) => value !== undefined)) as T;

/** The other steps stay the same objects, so a keystroke costs the same in a workflow of any size. */
export const changeStep = (definition: Definition, stepNumber: number, changes: Partial<Step>): Definition => ({
  ...definition,
  steps: definition.steps.map((step) => (step.step_number === stepNumber ? patched(step, changes) : step)),
});

/** Points an agent's tools at other steps, or at none. */
export function changeTools(step: Step, to: (stepNumber: number) => number | undefined): Step {
  const tools = step.params?.tools;
  if (toolSteps(step).length === 0 || !Array.isArray(tools)) return step;
  const moved = (tool: Json) =>
    isJsonObject(tool) && typeof tool.step === "number" ? patched(tool, { step: to(tool.step) }) : tool;
  return { ...step, params: { ...step.params, tools: tools.map(moved) } };
}

/** The steps that can lead to this one, nearest first. */
export function earlierSteps({ steps }: Definition, stepNumber: number) {
  const before = new Map(steps.map((step) => [step.step_number, [] as Step[]]));
  for (const step of steps) for (const to of [...linksOf(step), ...toolSteps(step)]) before.get(to)?.push(step);
  const found = new Set(before.get(stepNumber));
  for (const step of found) for (const earlier of before.get(step.step_number) ?? []) found.add(earlier);
  return [...found];
}

/** Puts a step after `outlet`, and before those of its followers that are `displaced`. */
export function insertStep(
  definition: Definition,
  step: Step,
  outlet?: Outlet,
  displaced: number[] = [],
  through?: string,
) {
  return applyMutations(definition, [
    { op: "add_step", step, ...outlet },
    ...displaced.flatMap((to): Mutation[] => [
      ...(outlet ? [{ op: "disconnect" as const, ...outlet, to }] : []),
      { op: "connect", from: step.step_number, branch: through, to },
    ]),
  ]);
}

/** What led to it now leads to its `next`. Its branches' steps are left loose, since they ran only on a condition. */
export function removeStep(definition: Definition, stepNumber: number): Definition {
  const next = followersOf(definition, { from: stepNumber });
  const bridges = definition.steps
    .flatMap(holdersOf)
    .filter(({ holder }) => holder.next?.includes(stepNumber))
    .flatMap(({ outlet }) => next.map((to): Mutation => ({ op: "connect", ...outlet, to })));
  const rest = applyMutations(definition, [...bridges, { op: "remove_step", stepNumber }]);
  return { ...rest, steps: rest.steps.map((step) => changeTools(step, (to) => (to === stepNumber ? undefined : to))) };
}
