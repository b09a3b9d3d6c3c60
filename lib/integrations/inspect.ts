// Looking at an integration outside any run. It passes the gate like a read, and is free.
import type { Caller } from "@/lib/access/seat";
import { passGate } from "@/lib/effects/gate";
import type { Ledger } from "@/lib/effects/ledger";
import { StepFailure } from "@/lib/engine/failure";
import type { EffectResult } from "@/lib/engine/host";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";

const noModels = () => Promise.reject(new Error("An inspection calls no model."));

export async function inspect(caller: Caller, driver: string, params: JsonObject): Promise<EffectResult | StepFailure> {
  const ledger: Ledger = {
    workspaceId: caller.workspace.id,
    runId: null,
    mode: "preview",
    tokens: { reserve: noModels, settle: noModels },
    seat: () => caller,
    recall: () => undefined,
    note() {},
    begin: async (_position, _intent, permit) => permit(caller),
    async end() {},
  };
  const signal = AbortSignal.timeout(LIMITS.inspectionSeconds * 1000);
  const request = { driver, params, secrets: [], reveal: () => params, position: "", stepNumber: 0, signal };
  try {
    return await passGate(ledger, request);
  } catch (error) {
    if (error instanceof StepFailure) return error;
    if (!signal.aborted) throw error;
    return new StepFailure("STEP_TIMEOUT", `The service did not answer within ${LIMITS.inspectionSeconds} seconds.`);
  }
}
