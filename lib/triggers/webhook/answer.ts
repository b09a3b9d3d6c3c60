import type { Plan } from "@/lib/engine/plan";
import type { Json } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { Run } from "@/lib/runs/run";
import { hasEnded } from "@/lib/runs/status";

export interface Answer {
  status: number;
  body: Json;
  executionId: string;
}

/** Long enough for a run that calls nothing to end, so that its end is the one commit that the answer waits for. */
export const BRIEF_MS = 50;

const answering = new WeakMap<Plan, boolean>();

function answersItself(plan: Plan) {
  if (!answering.has(plan))
    answering.set(
      plan,
      Boolean(plan.output) || [...plan.steps.values()].some(({ kind }) => kind.key === "http/respond"),
    );
  return answering.get(plan);
}

/** A sender is kept waiting only by a workflow that has something to tell it. */
export const patienceMs = (plan: Plan) => (answersItself(plan) ? LIMITS.webhookWaitSeconds * 1000 : BRIEF_MS);

/** The sender may be anyone, so it gets no data and no failure's words but those that the workflow's author chose. */
export function answerFor(plan: Plan, { id: executionId, status, trace, failure }: Run): Answer {
  if (trace?.webhookResponse) return { ...trace.webhookResponse, executionId };
  const receipt = (code: number, more = {}) => ({ status: code, body: { executionId, status, ...more }, executionId });
  if (failure?.code === "INVALID_INPUT" && failure.stepNumber === plan.trigger?.step.step_number)
    return receipt(400, { error: { code: failure.code, message: failure.message } });
  if (!answersItself(plan) || !hasEnded(status)) return receipt(202);
  if (status !== "succeeded") return receipt(500);
  return plan.output ? { status: 200, body: trace?.output ?? null, executionId } : receipt(202);
}
