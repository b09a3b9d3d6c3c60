// API and browser cases are small workflows: the case's step N is step N, and the trigger holds the plan's variables.
import { compile } from "@/lib/engine/compile/workflow";
import type { Step } from "@/lib/engine/definition";
import { execute } from "@/lib/engine/execute";
import type { Host } from "@/lib/engine/host";
import type { StepKind } from "@/lib/engine/kind";
import type { Plan } from "@/lib/engine/plan";
import type { Attempt, Trace } from "@/lib/engine/trace";
import type { Json } from "@/lib/json";
import { manualTrigger } from "@/lib/steps/trigger/manual";
import { type CaseContext, type StepResult, stepStatusOf } from "./types/kind";

export function compileInOrder(kind: StepKind, given: Pick<Step, "name" | "params" | "timeoutSeconds">[]) {
  const steps = given.map((step, index): Step => {
    return { ...step, step_number: index + 1, key: kind.key, next: index + 1 < given.length ? [index + 2] : [] };
  });
  // Far from the case's own numbers, so that a slip in a template does not read it.
  steps.push({ step_number: 999, name: "Variables", key: manualTrigger.key, saveAs: "variables", next: [1] });
  return compile({ name: "Test case", steps }, new Map([kind, manualTrigger].map((one) => [one.key, one])));
}

export function executeInOrder(plan: Plan, { ledger, variables, signal }: CaseContext, perform: Host["perform"]) {
  const start = { mode: ledger.mode, startedAt: Date.now(), usePins: false, trigger: { recorded: variables } };
  const loadWorkflow = () => Promise.reject(new Error("Such a case calls no workflow."));
  return execute(plan, start, { workspaceId: ledger.workspaceId, signal, perform, loadWorkflow });
}

/** One for each name, whether or not the case got that far. */
export function stepResultsOf(trace: Trace, names: string[], details: ReadonlyMap<number, Json>): StepResult[] {
  const attempts = new Map<number, Attempt>(trace.steps.map((attempt) => [attempt.stepNumber, attempt]));
  return names.map((name, index) => {
    const stepNumber = index + 1;
    const { status, durationMs = 0, error } = attempts.get(stepNumber) ?? {};
    return {
      ...{ stepNumber, name, durationMs, message: error?.message, details: details.get(stepNumber) },
      status: stepStatusOf(status),
    };
  });
}
