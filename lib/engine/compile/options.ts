import type { Step } from "../definition";
import type { StepKind } from "../kind";
import type { Report } from "../problem";

function checkBranches(
  { branches = [], key }: Step,
  { branches: allowed, loopBranch }: StepKind,
  report: Report,
): void {
  const invalid = (message: string, fix: string) => report.error("INVALID_BRANCHES", message, fix);
  if (!allowed) {
    if (branches.length > 0)
      invalid(`${key} has no branches.`, "Use next, or route with flow/switch or flow/conditions.");
    return;
  }
  const seen = new Set<string>();
  for (const { id, when } of branches) {
    if (seen.has(id)) invalid(`Two branches have the ID "${id}".`, "Give each branch an ID of its own.");
    seen.add(id);
    if (allowed === "conditional") continue;
    if (!allowed.includes(id)) invalid(`${key} has no branch "${id}".`, `Use the ID "${allowed.join('" or "')}".`);
    if (when)
      invalid(`The branch "${id}" of ${key} takes no "when".`, "Remove it, and add a flow/filter to the branch.");
  }
  if (loopBranch && !branches.some(({ id, next }) => id === loopBranch && next?.length)) {
    invalid("There is nothing to repeat.", `Add branches: [{"id": "${loopBranch}", "next": [the loop's first step]}].`);
  }
  if (allowed !== "conditional") return;
  if (branches.length === 0) invalid(`${key} needs branches.`, "Add branches: [{id, name, when, next}].");
  if (branches.filter(({ when }) => !when).length > 1) {
    invalid('More than one branch has no "when".', 'Keep one fallback, and give the others a "when".');
  }
}

/** Checks the fields that any step may have against what this kind can use. */
export function checkOptions(step: Step, kind: StepKind, report: Report): void {
  checkBranches(step, kind, report);
  const isTrigger = kind.effect === "trigger";
  if (step.forEach !== undefined && (isTrigger || kind.route)) {
    report.error("INVALID_OPTION", `${step.key} cannot have forEach.`, "Put the step inside a flow/repeater instead.");
  }
  if (isTrigger && (step.retry || step.onError === "continue")) {
    report.error("INVALID_OPTION", "A trigger cannot have retry or onError.", "Remove it.");
  }
  if (step.timeoutSeconds !== undefined && kind.timeoutSeconds === "never") {
    report.warning("INVALID_OPTION", `timeoutSeconds has no effect on ${step.key}.`, "Remove it.");
  }
  if (step.outputPinned && step.testingData === undefined) {
    // Running the step in its place could send what the author meant to hold back.
    report.error("INVALID_OPTION", "The output is pinned, but there is no testingData.", "Add testingData, or unpin.");
  }
}
