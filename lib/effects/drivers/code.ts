import { StepFailure } from "@/lib/engine/failure";
import type { Json } from "@/lib/json";
import type { Driver } from "../driver";
import { runInSandbox } from "../sandbox";

export const codeDriver: Driver<{ code: string; inputs: Json }> = {
  effect: "none",
  async perform({ code, inputs }, { workspaceId, signal, print }) {
    let shown = 0;
    const outcome = await runInSandbox(workspaceId, { code, inputs: JSON.stringify(inputs) }, signal, (line) => {
      shown++;
      print([line]);
    });
    if (outcome.logs.length > shown) print(outcome.logs.slice(shown));
    const logs = outcome.logs.length > 0 ? { logs: outcome.logs } : {};
    if ("failure" in outcome) throw new StepFailure(outcome.failure, outcome.message, { hint: outcome.hint, ...logs });
    return { output: JSON.parse(outcome.json) as Json, ...logs };
  },
};
