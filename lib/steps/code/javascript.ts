import { z } from "zod";
import { defineStep } from "@/lib/engine/kind";
import { jsonObject } from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { editor } from "../editors";

export const javascriptCode = defineStep({
  key: "code/javascript",
  title: "Code",
  description: "Runs JavaScript in a sandbox with no network, files or secrets. What it prints with console is kept.",
  effect: "none",
  params: z.strictObject({
    inputs: jsonObject.optional().describe("Values and templates, which the code reads as `inputs`."),
    code: z
      .string()
      .meta(editor("javascript"))
      .describe("The body of an async function of `inputs`. It takes no templates."),
  }),
  literal: ["code"],
  timeoutSeconds: LIMITS.codeSeconds,
  outputDescription: "What the code returns.",
  example: {
    step_number: 2,
    name: "Initials",
    key: "code/javascript",
    params: {
      inputs: { name: "{{ 1.name }}" },
      code: 'return { initials: inputs.name.split(" ").map((word) => word[0]).join("") };',
    },
  },
  run: ({ code, inputs = {} }, context) => context.perform("code", { code, inputs }),
});
