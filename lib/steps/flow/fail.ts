import { z } from "zod";
import { StepFailure } from "@/lib/engine/failure";
import { defineStep } from "@/lib/engine/kind";
import { shorten } from "@/lib/engine/values";

export const failFlow = defineStep({
  key: "flow/fail",
  title: "Fail",
  description: "Ends the run as failed, with the code STEP_FAILED and your message.",
  effect: "none",
  params: z.strictObject({ message: z.string() }),
  outputDescription: "None.",
  example: { step_number: 2, name: "Refuse", key: "flow/fail", params: { message: "No such plan: {{ 1.plan }}" } },
  run({ message }) {
    throw new StepFailure("STEP_FAILED", shorten(message, 2000));
  },
});
