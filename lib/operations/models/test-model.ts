import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import { requireUnpaused } from "@/lib/access/safeguards";
import type { Caller } from "@/lib/access/seat";
import { record } from "@/lib/activity/record";
import { StepFailure } from "@/lib/engine/failure";
import { LIMITS } from "@/lib/limits";
import { askModel } from "@/lib/models/ask";
import type { StoredModel } from "@/lib/models/stored";
import { userMessage } from "@/lib/models/turn";
import { tokenMeter } from "@/lib/runs/tokens";
import { defineTask } from "../define";
import { knownModel, modelTarget, requireModel } from "./models";

const ACTION = "models.tested";
const QUESTION = { messages: [userMessage("Reply with the word OK.")], maxOutputTokens: 16 };

async function tryModel(caller: Caller, model: StoredModel) {
  const signal = AbortSignal.timeout(LIMITS.stepSeconds * 1000);
  try {
    // An answer that is cut off, as a reasoning model's will be, still shows that the model works.
    await askModel(
      model,
      QUESTION,
      tokenMeter(caller.workspace.id, () => caller),
      signal,
    );
    return { ok: true, message: `${model.modelId} answered.`, hint: null };
  } catch (error) {
    if (error instanceof StepFailure) return { ok: false, message: error.message, hint: error.details.hint ?? null };
    if (!signal.aborted) throw error;
    return { ok: false, message: `The model did not answer within ${LIMITS.stepSeconds} s.`, hint: null };
  }
}

export const testModel = defineTask({
  name: "test_model",
  toolset: "admin",
  title: "Test a model",
  description: "Asks a model for one word, which uses a few tokens, and says whether it answered.",
  permission: "administer",
  action: ACTION,
  callsOut: true,
  input: { name: knownModel },
  output: z.object({ ok: z.boolean(), message: z.string(), hint: z.string().nullable() }),
  async handle({ caller }, { name }) {
    requireUnpaused(caller, "preview");
    const { id } = caller.workspace;
    const result = await tryModel(caller, await inWorkspace(id, (tx) => requireModel(tx, caller, name)));
    const summary = `tested the model “${name}”, which ${result.ok ? "answered" : "did not work"}`;
    await inWorkspace(id, (tx) =>
      record(tx, caller, { action: ACTION, tool: "test_model", summary, target: modelTarget(name) }),
    );
    return result;
  },
});
