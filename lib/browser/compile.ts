import { compileInOrder } from "@/lib/cases/in-order";
import { defineStep } from "@/lib/engine/kind";
import type { JsonObject } from "@/lib/json";
import { describeStep } from "./describe";
import { type BrowserStep, stepSchema } from "./steps";

/** The engine resolves its templates. It is in no catalogue, so a workflow cannot use it. */
const browserStep = defineStep({
  key: "browser/step",
  title: "Browser step",
  description: "One step of a browser case.",
  outputDescription: "Nothing.",
  effect: "write",
  params: stepSchema,
  example: { step_number: 1, name: "Open the start page", key: "browser/step", params: { action: "open", url: "/" } },
  urls: ["url"],
  secretsIn: ["url", "value", "text"],
  // What is typed is text, even where a template gives a number.
  escapes: { value: (text) => text },
  timeoutSeconds: "never",
  run: (_step, context) => context.perform("browser"),
});

export const compileSteps = (steps: BrowserStep[]) =>
  compileInOrder(
    browserStep,
    steps.map((step) => ({ name: describeStep(step), params: step as JsonObject })),
  );
