import type { Caller } from "@/lib/access/seat";
import { passGate } from "@/lib/effects/gate";
import type { Ledger } from "@/lib/effects/ledger";
import { StepFailure } from "@/lib/engine/failure";
import type { Plan } from "@/lib/engine/plan";
import { triggerRequest } from "@/lib/engine/trigger";
import { member } from "@/lib/engine/values";
import { Refusal } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { tokenMeter } from "./tokens";

/** For one read that belongs to no run. As a preview it costs nothing, and the gate would hold back a write. */
export const runlessLedger = (caller: Caller): Ledger => ({
  workspaceId: caller.workspace.id,
  runId: null,
  mode: "preview",
  tokens: tokenMeter(caller.workspace.id, () => caller),
  seat: () => caller,
  recall: () => undefined,
  note: () => undefined,
  begin: async (_position, _intent, permit) => permit(caller),
  end: async () => undefined,
});

export function requirePolling({ trigger }: Plan, argument: string) {
  if (trigger && "trigger" in trigger.kind && trigger.kind.trigger.driver) return;
  throw new Refusal(
    "INVALID_INPUT",
    `${argument}: Only a polling trigger can fetch events, and this workflow's trigger is ${trigger?.kind.key}.`,
    "Supply test data instead: mockTriggerData for a run, mockInputs for a step.",
  );
}

/** A polling trigger's newest events, newest first, for a caller who may test the plan. Only a query takes an `offset`. Rejects with a StepFailure. */
export async function fetchEvents(caller: Caller, plan: Plan, limit: number, offset = 0) {
  const request = triggerRequest(plan);
  if (!request || !plan.trigger) throw new Error("This trigger fetches no events.");
  const { step_number: stepNumber, timeoutSeconds = LIMITS.stepSeconds } = plan.trigger.step;
  const clock = new AbortController();
  const late = () =>
    clock.abort(new StepFailure("STEP_TIMEOUT", `The trigger had no answer in ${timeoutSeconds} seconds.`));
  const timer = setTimeout(late, timeoutSeconds * 1000);
  const {
    output,
    previewed,
    warnings = [],
  } = await passGate(runlessLedger(caller), {
    ...request,
    params: { ...request.params, limit, offset },
    reveal: (valueOf) => ({ ...request.reveal(valueOf), limit, offset }),
    position: "trigger",
    stepNumber,
    signal: clock.signal,
  }).finally(() => clearTimeout(timer));
  if (previewed) {
    throw new StepFailure("PERMISSION_DENIED", "Nothing was fetched, because this trigger's call could also write.", {
      hint: "An admin can mark its integration as read-only.",
    });
  }
  const events = member(output, "events");
  return {
    events: Array.isArray(events) ? events.slice(0, limit) : [],
    warnings: warnings.map((warning) => ({ stepNumber, ...warning })),
  };
}
