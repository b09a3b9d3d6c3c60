import { defineStep } from "@/lib/engine/kind";
import { userMessage } from "@/lib/models/turn";
import { askingParams, checkSchema, modelUsed, readAnswer, takeTurn } from "./asking";

export const aiPrompt = defineStep({
  key: "ai/prompt",
  title: "AI prompt",
  description:
    "Asks one of the workspace's models for text, or for data that fits a JSON Schema. It runs for real in a " +
    "preview too, where it costs no credit but still uses AI tokens.",
  effect: "ai",
  params: askingParams,
  literal: ["model", "outputSchema"],
  timeoutSeconds: 120,
  outputDescription:
    "{text, model, usage: {inputTokens, outputTokens}}. With outputSchema, data stands in place of text.",
  example: {
    step_number: 2,
    name: "Classify the ticket",
    key: "ai/prompt",
    params: {
      prompt: "How urgent is this ticket?\n\n{{ 1.message }}",
      outputSchema: { type: "object", properties: { urgency: { enum: ["low", "high"] } }, required: ["urgency"] },
    },
  },
  uses: modelUsed,
  check: ({ params }, report) => checkSchema(params?.outputSchema, "answer", report),
  async run(params, context) {
    const answer = await takeTurn(context, params, { messages: [userMessage(params.prompt)], continues: false });
    return { ...readAnswer(answer, params), model: answer.model, usage: answer.usage };
  },
});
