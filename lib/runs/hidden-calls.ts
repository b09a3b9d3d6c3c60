// A run of a workflow that a seat sees may have called one that it does not: a private one, or one off its list.
import type { Transaction } from "@/db/client";
import { isAdmin } from "@/lib/access/levels";
import type { Seat } from "@/lib/access/seat";
import type { StepError } from "@/lib/engine/trace";
import { Refusal } from "@/lib/errors";
import { visibleAmong } from "@/lib/workflows/find";
import type { Run } from "./run";

export const seesEveryWorkflow = ({ role, connection }: Seat) => isAdmin(role) && !connection?.workflowIds;

/** How the engine passes on a called workflow's error or warning: with that workflow's name and its own words. */
const FROM_CALLED = /In "[^\n]{1,200}?"(, step \d+)?: .*/s;

export function withoutCalledWords<Said extends StepError>(said: Said): Said {
  if (!FROM_CALLED.test(said.message)) return said;
  return { ...said, message: said.message.replace(FROM_CALLED, "In a workflow that it calls."), hint: undefined };
}

export const CALLS_HIDDEN = {
  stepNumber: null,
  code: "CALLS_HIDDEN",
  message: "This run called a workflow that you cannot see, so the steps of all that it called are left out.",
};

/** For what is made from a whole run. It takes the run as `withoutHiddenCalls` left it. */
export function requireCalls({ trace }: Run) {
  if (trace?.warnings[0]?.code === CALLS_HIDDEN.code)
    throw new Refusal("PERMISSION_DENIED", CALLS_HIDDEN.message, "Ask an admin, or someone who sees that workflow.");
}

/** All calls go, because a hidden workflow's data reaches those that it calls in turn. What a call returned stays. */
export async function withoutHiddenCalls(tx: Transaction, seat: Seat, run: Run): Promise<Run> {
  const { trace } = run;
  if (!trace || seesEveryWorkflow(seat)) return run;
  const called = [...new Set(trace.steps.flatMap(({ workflowId }) => workflowId?.toLowerCase() ?? []))];
  if (called.length === 0 || (await visibleAmong(tx, seat, called)).length === called.length) return run;
  const failure = run.failure && withoutCalledWords(run.failure);
  const steps = trace.steps
    .filter(({ workflowId }) => !workflowId)
    .map((attempt) => ({ ...attempt, error: attempt.error && withoutCalledWords(attempt.error) }));
  const warnings = [CALLS_HIDDEN, ...trace.warnings.map(withoutCalledWords)];
  return { ...run, failure, trace: { ...trace, failure, steps, warnings } };
}
