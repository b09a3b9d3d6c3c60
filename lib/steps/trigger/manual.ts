import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";

export const manualTrigger = defineStep({
  key: "trigger/manual",
  title: "Manual",
  description: "Starts when a person, a client or another workflow runs this one.",
  effect: "trigger",
  params: z.strictObject({}),
  outputDescription: "The input that the run was given.",
  example: { step_number: 1, name: "Start", key: "trigger/manual", params: {} },
  trigger: { output: (data = {}) => data },
});
