import { z } from "zod";
import { inWorkspace } from "@/db/workspace";
import { requireUnpaused } from "@/lib/access/safeguards";
import { record } from "@/lib/activity/record";
import { StepFailure } from "@/lib/engine/failure";
import { Refusal } from "@/lib/errors";
import { inspect } from "./inspect";
import { defineTask } from "../define";
import { findIntegration, integrationName, integrationNotFound, integrationTarget } from "./integrations";

const [tool, action] = ["test_integration", "integrations.tested"] as const;

export const testIntegration = defineTask({
  name: tool,
  toolset: "admin",
  title: "Test an integration",
  description: "Connects to an integration's service and signs in. It sends no message and changes nothing there.",
  permission: "administer",
  action,
  callsOut: true,
  input: { name: integrationName },
  output: z.object({
    ok: z.boolean(),
    message: z.string(),
    hint: z.string().nullable(),
    warnings: z.array(z.string()),
  }),
  async handle({ caller }, { name }) {
    requireUnpaused(caller, "preview");
    const found = await inWorkspace(caller.workspace.id, (tx) => findIntegration(tx, caller, name));
    if (!found) throw integrationNotFound(name);
    if (found.type === "credential") {
      const message = `${name} is an HTTP credential, so there is no service to sign in to.`;
      throw new Refusal("INVALID_INPUT", message, "Test an HTTP step that uses it.");
    }
    // The secrets switch is for tests of workflows. Whoever may set a credential may try it.
    const answer = await inspect({ ...caller, connection: null }, `${found.type}.check`, { integration: name });
    const result =
      answer instanceof StepFailure
        ? { ok: false, message: answer.message, hint: answer.details.hint ?? null, warnings: [] }
        : {
            ok: true,
            message: String(answer.output),
            hint: null,
            warnings: answer.warnings?.map((w) => w.message) ?? [],
          };
    const summary = `tested the integration ${name}, which ${result.ok ? "worked" : "failed"}`;
    await inWorkspace(caller.workspace.id, (tx) =>
      record(tx, caller, { action, tool, summary, target: integrationTarget(name), after: { ok: result.ok } }),
    );
    return result;
  },
});
