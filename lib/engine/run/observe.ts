// What the run of a test case keeps besides its trace. Other runs keep neither.
import type { JsonObject } from "@/lib/json";
import { measure } from "../size";
import type { Context } from "./context";

export function noteWrite({ run, step, frame, planned, scope: { unverified } }: Context, params: JsonObject): void {
  if (!run.observed || planned.kind.effect !== "write") return;
  run.countData(measure(params, "The step's input"));
  const workflowId = frame.invocation.caller?.workflowId;
  run.observed.writes.push({ stepNumber: step.step_number, workflowId, key: step.key, params, unverified });
}

/** Why a real run might go another way from here. `what` follows the step's number. */
export function noteDoubt({ run, step, frame }: Context, what: string): void {
  if (!run.observed) return;
  const { caller, plan } = frame.invocation;
  run.observed.doubt ??= `Step ${step.step_number}${caller ? ` of “${plan.definition.name}”` : ""} ${what}.`;
}
