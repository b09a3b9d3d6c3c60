import { StepFailure } from "../failure";
import type { Plan, PlannedStep } from "../plan";
import { measure } from "../size";
import { runStep } from "./attempt";
import type { Frame, Result } from "./frame";
import { FrameScope } from "./scope";

/** Runs those of `order` that the entries lead to, and gives the result of the last. */
export async function runSteps(frame: Frame, order: readonly PlannedStep[], entries: readonly number[]) {
  const { run } = frame.invocation;
  const due = new Set(entries);
  let last: Result | undefined;
  for (const planned of order) {
    if (!due.has(planned.step.step_number)) continue;
    if (run.mustYield()) await run.yield();
    frame.signal.throwIfAborted();
    // A retry of the step around this pass comes by the steps that are done.
    const result = frame.results.get(planned.step.step_number) ?? runStep(frame, planned);
    last = result instanceof Promise ? await result : result;
    for (const stepNumber of last.next) due.add(stepNumber);
  }
  return last;
}

/** Gives the trigger of a plan that can run, and fails on any other. */
export function requireRunnable({ problems, trigger }: Plan): PlannedStep {
  const problem = problems.find(({ severity }) => severity === "error");
  if (trigger && !problem) return trigger;
  const details = { hint: problem?.fix, stepNumber: problem?.stepNumber ?? undefined };
  throw new StepFailure("INVALID_PARAMS", `The workflow is not valid. ${problem?.message}`, details);
}

/** The workflow's `output`, a chat's reply, or else the last step's. */
export function finalResult(frame: Frame, last: Result | undefined): Result | undefined {
  const { plan, run, globals } = frame.invocation;
  if (!plan.output) {
    const kind = plan.trigger?.kind;
    const reply = kind && "trigger" in kind ? kind.trigger.replyGlobal : undefined;
    return (reply === undefined ? undefined : globals.get(reply)) ?? last;
  }
  const scope = new FrameScope(frame);
  const output = plan.output(scope);
  const bytes = measure(output, "The workflow's output");
  run.countData(bytes);
  return { output, value: output, bytes, unverified: scope.unverified, next: [] };
}

export async function runWorkflow(frame: Frame): Promise<Result | undefined> {
  const { plan } = frame.invocation;
  return finalResult(frame, await runSteps(frame, plan.order, [requireRunnable(plan).step.step_number]));
}
