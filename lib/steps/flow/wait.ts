import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import type { JsonObject } from "@/lib/json";

const THIRTY_DAYS = 30 * 24 * 60 * 60;

export const waitFlow = defineStep({
  key: "flow/wait",
  title: "Wait",
  description: "Pauses the run: a live one for up to 30 days, a test for up to 240 seconds. A preview skips the wait.",
  effect: "none",
  params: z.strictObject({ seconds: z.number().min(0).max(THIRTY_DAYS) }),
  timeoutSeconds: "never",
  outputDescription: "{seconds}, with skipped: true in a preview.",
  example: { step_number: 2, name: "Let it settle", key: "flow/wait", params: { seconds: 10 } },
  async run({ seconds }, context): Promise<JsonObject> {
    if (context.preview) {
      context.warn("WAIT_SKIPPED", "The preview skipped this wait.");
      return { seconds, skipped: true };
    }
    await context.perform("wait");
    return { seconds };
  },
});
