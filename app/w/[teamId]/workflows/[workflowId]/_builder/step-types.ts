import { capitalised } from "@/app/_ui/format";
import type { Step } from "@/lib/engine/definition";
import type { ResultOf } from "@/lib/operations/catalogue";

export type StepType = ResultOf<"list_step_types">["items"][number];

/** It has no values of its own, so its problems say what is left to fill in, and nothing is sent by accident. */
export function blankStep({ key, title, branches }: StepType, stepNumber: number): Step {
  const step = { step_number: stepNumber, name: title, key };
  if (!branches) return step;
  if (branches === "conditional") return { ...step, branches: [blankBranch([]), OTHERWISE] };
  return { ...step, branches: branches.map((id) => ({ id, name: capitalised(id) })) };
}

export const BLANK_CONDITION = { op: "eq" };

const OTHERWISE = { id: "otherwise", name: "Otherwise" };

export function blankBranch(others: readonly { id: string }[]) {
  let number = 1;
  while (others.some(({ id }) => id === `branch${number}`)) number++;
  return { id: `branch${number}`, name: `Branch ${number}`, when: BLANK_CONDITION };
}
