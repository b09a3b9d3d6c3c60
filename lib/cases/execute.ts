import { execute } from "@/lib/engine/execute";
import { isRefusal, StepFailure } from "@/lib/engine/failure";
import type { Host, Start } from "@/lib/engine/host";
import type { Plan } from "@/lib/engine/plan";
import { errorOf } from "@/lib/engine/run/recover";
import type { Failure, Outcome } from "@/lib/engine/trace";
import { triggerInput, triggerOutput } from "@/lib/engine/trigger";
import { CASE_OUTDATED, erroredBy, judge, type Verdict } from "./judge";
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

const asFailure = (error: StepFailure): Failure => ({ stepNumber: null, ...errorOf(error) });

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
  if (refusal) return asFailure(refusal);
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
  let missing: StepFailure | undefined;
  const loadWorkflow = (id: string) =>
    host.loadWorkflow(id).catch((error: unknown) => {
      if (error instanceof StepFailure) missing ??= error;
      throw error;
    });
  // A run that is cancelled before its first step gives the trace of nothing.
  const signal = failure ? AbortSignal.abort() : host.signal;
  const { status, trace } = await execute(plan, start, { ...host, loadWorkflow, signal });
  if (failure) trace.failure = failure;
  else if (status === "cancelled" || status === "waiting_approval") return { status, trace };
  let verdict = judge(spec, trace);
  // Whoever ran the case may not see a workflow that a Live run would call, so getting by without it proves nothing.
  if (missing && verdict.outcome === "passed") verdict = erroredBy(asFailure(missing));
  return { status: failure ? "failed" : status, trace, verdict };
}
