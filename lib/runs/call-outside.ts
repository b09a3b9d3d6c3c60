import type { Caller } from "@/lib/access/seat";
import { passGate } from "@/lib/effects/gate";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectResult, WriteMode } from "@/lib/engine/host";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { runlessLedger } from "./fetch-events";

/** One call through the gate that belongs to no run, and is free. A preview holds a write back. */
export async function callOutside(
  caller: Caller,
  mode: WriteMode,
  driver: string,
  params: JsonObject,
): Promise<EffectResult | StepFailure> {
  const signal = AbortSignal.timeout(LIMITS.inspectionSeconds * 1000);
  const request = { driver, params, secrets: [], reveal: () => params, position: "", stepNumber: 0, signal };
  try {
    return await passGate({ ...runlessLedger(caller), mode }, request);
  } catch (error) {
    if (error instanceof StepFailure) return error;
    if (!signal.aborted) throw error;
    return new StepFailure("STEP_TIMEOUT", `The service did not answer within ${LIMITS.inspectionSeconds} seconds.`);
  }
}
