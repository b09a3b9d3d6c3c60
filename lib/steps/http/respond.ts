import { z } from "zod";
import { anyJson } from "@/lib/engine/definition";
import { defineStep } from "@/lib/engine/kind";

export const httpRespond = defineStep({
  key: "http/respond",
  title: "Respond",
  description: "Sets the answer to the webhook's request. The first that runs stands, and the run goes on.",
  effect: "none",
  params: z.strictObject({
    status: z.number().int().min(200).max(599).optional().describe("Default: 200."),
    body: anyJson.optional(),
  }),
  outputDescription: "{status, body}, which is also the run's webhookResponse.",
  example: { step_number: 2, name: "Accept", key: "http/respond", params: { status: 202, body: { id: "{{ 1.id }}" } } },
  run({ status = 200, body = null }, context) {
    context.respond({ status, body });
    return { status, body };
  },
});
