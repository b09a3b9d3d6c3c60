// Looking at an integration outside any run. It passes the gate like a read, and is free.
import type { Caller } from "@/lib/access/seat";
import { passGate } from "@/lib/effects/gate";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectResult } from "@/lib/engine/host";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { runlessLedger } from "@/lib/runs/fetch-events";

export async function inspect(caller: Caller, driver: string, params: JsonObject): Promise<EffectResult | StepFailure> {
  const signal = AbortSignal.timeout(LIMITS.inspectionSeconds * 1000);
  const request = { driver, params, secrets: [], reveal: () => params, position: "", stepNumber: 0, signal };
  try {
    return await passGate(runlessLedger(caller), request);
  } catch (error) {
    if (error instanceof StepFailure) return error;
    if (!signal.aborted) throw error;
    return new StepFailure("STEP_TIMEOUT", `The service did not answer within ${LIMITS.inspectionSeconds} seconds.`);
  }
}
