import { Parked, StepFailure } from "./failure";
import type { Host, Start } from "./host";
import type { Plan } from "./plan";
import { Invocation, topFrame, type Result } from "./run/frame";
import { runPartial } from "./run/partial";
import { errorOf } from "./run/recover";
import { Run } from "./run/run";
import { runWorkflow } from "./run/schedule";
import type { Failure, Outcome, Trace } from "./trace";

const ascending = (a: number, b: number) => a - b;

function traceOf(plan: Plan, run: Run, result: Result | undefined, failure: Failure | null): Trace {
  const { partial } = run.start;
  const first = (partial ? plan.steps.get(partial.stepNumber) : plan.trigger)?.step;
  const reached = new Set<number>();
  let totalStepsExecuted = 0;
  for (const { workflowId, stepNumber, pinned, attempt } of run.attempts) {
    if (workflowId === undefined) reached.add(stepNumber);
    if (!pinned && attempt === 1) totalStepsExecuted++;
  }
  const unreached = partial?.kind === "only" || reached.size === plan.steps.size ? [] : [...plan.steps.keys()];
  const trace: Trace = {
    startingPoint: { stepNumber: first?.step_number ?? 0, name: first?.name ?? "", key: first?.key ?? "" },
    output: result?.output ?? null,
    webhookResponse: run.response,
    failure,
    warnings: run.warnings,
    totalStepsExecuted,
    simulatedSteps: [...run.simulated].sort(ascending),
    unreachedSteps: unreached.filter((stepNumber) => !reached.has(stepNumber)).sort(ascending),
    steps: run.attempts,
  };
  if (result?.unverified) trace.outputUnverified = true;
  if (run.responseUnverified) trace.responseUnverified = true;
  if (run.observed) trace.observed = run.observed;
  return trace;
}

/** Runs a workflow. It rejects only with an error of the host's that is no StepFailure, Parked or abort. */
export async function execute(plan: Plan, start: Start, host: Host): Promise<Outcome> {
  const run = new Run(start, host);
  const frame = topFrame(new Invocation(run, plan, start.trigger), host.signal);
  const ended = (status: Outcome["status"], result?: Result, failure: Failure | null = null) => ({
    status,
    trace: traceOf(plan, run, result, failure),
  });
  try {
    return ended("succeeded", await (start.partial ? runPartial(frame, start.partial) : runWorkflow(frame)));
  } catch (error) {
    if (host.signal.aborted) return ended("cancelled");
    if (error instanceof Parked) return { ...ended(error.status), until: error.until };
    if (!(error instanceof StepFailure)) throw error;
    return ended("failed", undefined, { stepNumber: error.details.stepNumber ?? null, ...errorOf(error) });
  }
}
