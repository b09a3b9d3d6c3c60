import { execute } from "@/lib/engine/execute";
import { isRefusal, StepFailure } from "@/lib/engine/failure";
import type { Host, Start } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import type { Failure, Outcome } from "@/lib/engine/trace";
import { triggerInput, triggerOutput } from "@/lib/engine/trigger";
import { CASE_OUTDATED, judge, type Verdict } from "./judge";
import { brokenReferences, workflowsNamedBy } from "./references";
import type { CaseSpec, CaseUnderTest } from "./spec";

/** What is wrong with a trigger's data, by the workflow's inputSchema. */
export function inputFault(plan: Plan, trigger: Start["trigger"]) {
  try {
    return plan.checkInput?.(triggerInput(plan, triggerOutput(plan, trigger)));
  } catch (error) {
    // A trigger that cannot shape its data fails as a step, which says why.
    if (error instanceof StepFailure) return undefined;
    throw error;
  }
}

async function whyOutdated(plan: Plan, host: Host, spec: CaseSpec): Promise<Failure | undefined> {
  const called = new Map<string, Plan>();
  let refusal: StepFailure | undefined;
  const ids = new Set(workflowsNamedBy(spec).length > 0 ? plan.calledWorkflowIds : []);
  for (const id of ids) {
    try {
      const callee = await host.loadWorkflow(id);
      called.set(id.toLowerCase(), callee);
      for (const next of callee.calledWorkflowIds) ids.add(next);
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      if (isRefusal(error.code)) refusal ??= error;
    }
  }
  const [broken] = brokenReferences(spec, plan, called);
  if (!broken) return undefined;
  if (refusal) return { stepNumber: null, code: refusal.code, message: refusal.message, hint: refusal.details.hint };
  const hint = "Nothing ran. Bring the case up to date with update_test_case.";
  return { stepNumber: null, code: CASE_OUTDATED, message: `The case no longer fits its workflow. ${broken[1]}`, hint };
}

/** Runs a case's workflow, and judges it if it gets to an end of its own. */
export async function executeCase(
  plan: Plan,
  start: Start,
  host: Host,
  { spec }: CaseUnderTest,
): Promise<Outcome & { verdict?: Verdict }> {
  const failure = await whyOutdated(plan, host, spec);
  // A run that is cancelled before its first step gives the trace of nothing.
  const { status, trace } = await execute(plan, start, failure ? { ...host, signal: AbortSignal.abort() } : host);
  if (failure) trace.failure = failure;
  else if (status === "cancelled" || status === "waiting_approval") return { status, trace };
  return { status: failure ? "failed" : status, trace, verdict: judge(spec, trace) };
}
