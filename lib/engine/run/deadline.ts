import { LIMITS } from "@/lib/limits";
import { StepFailure } from "../failure";
import type { PlannedStep } from "../plan";

export interface Deadline {
  signal: AbortSignal;
  clear?(): void;
}

/** A signal that aborts with `outer`, or when the step's time is up. */
export function startDeadline({ step, kind }: PlannedStep, outer: AbortSignal): Deadline {
  const usual = kind.timeoutSeconds ?? LIMITS.stepSeconds;
  const seconds = usual === "never" ? usual : (step.timeoutSeconds ?? usual);
  if (typeof seconds !== "number" || outer.aborted) return { signal: outer };

  const controller = new AbortController();
  const follow = () => controller.abort(outer.reason);
  const timer = setTimeout(() => {
    const hint = `Raise the step's timeoutSeconds (at most ${LIMITS.maxStepSeconds}), or give it less to do.`;
    controller.abort(new StepFailure("STEP_TIMEOUT", `The step did not finish within ${seconds} s.`, { hint }));
  }, seconds * 1000);
  outer.addEventListener("abort", follow);
  return {
    signal: controller.signal,
    clear() {
      clearTimeout(timer);
      outer.removeEventListener("abort", follow);
    },
  };
}
