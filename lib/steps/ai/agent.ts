import { z } from "zod";
import { StepFailure } from "@/lib/engine/failure";
import { defineStep } from "@/lib/engine/kind";
import type { JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import { type Answer, type ToolCall, userMessage } from "@/lib/models/turn";
import { askingParams, checkSchema, modelUsed, readAnswer, takeTurn } from "./asking";
import { readyTools, type Reply, replyTo, toolsSchema, writtenTools } from "./tools";

/** A turn in which the model called tools, and the replies so far. */
interface Exchange {
  answer: Answer;
  replies: Reply[];
}

/** The step ran out of time among the tools, and is being tried again. */
const INTERRUPTED: Reply = {
  status: "failed",
  text: "The call was interrupted, and may have taken effect. Do not repeat it if it changes anything.",
};

const resultOf = ({ id, name }: ToolCall, { status, text } = INTERRUPTED): JsonObject => ({
  type: "tool-result",
  toolCallId: id,
  toolName: name,
  output: { type: status === "failed" ? "error-text" : "text", value: text },
});

const messagesOf = ({ answer, replies }: Exchange): JsonObject[] => [
  answer.message,
  { role: "tool", content: answer.toolCalls.map((call, index) => resultOf(call, replies[index])) },
];

const callsOf = ({ answer, replies }: Exchange) =>
  answer.toolCalls.map(({ name, input }, index) => ({ name, input, status: (replies[index] ?? INTERRUPTED).status }));

function requireRoom({ toolCalls }: Answer, turn: number, maxTurns: number) {
  if (turn >= maxTurns) {
    throw new StepFailure("LIMIT_EXCEEDED", `The model still wanted tools in turn ${turn}, which is its last.`, {
      hint: `Raise maxTurns (at most ${LIMITS.agentTurns}), or give the agent a smaller task.`,
    });
  }
  if (toolCalls.length > LIMITS.agentCallsPerTurn) {
    const message = `The model made ${toolCalls.length} tool calls at once, and the limit is ${LIMITS.agentCallsPerTurn}.`;
    throw new StepFailure("LIMIT_EXCEEDED", message, { hint: "Give it a tool that takes a list." });
  }
}

export const aiAgent = defineStep({
  key: "ai/agent",
  title: "AI agent",
  description:
    "Lets one of the workspace's models call tools until it has an answer. A tool is another workflow, or a step " +
    "of this one that nothing else leads to. The agent costs one credit, and its tools pay their own. In a preview " +
    "the model runs for real and uses AI tokens, and its tools' writes are held back.",
  effect: "ai",
  params: askingParams.extend({
    tools: toolsSchema,
    maxTurns: z.int().min(1).max(LIMITS.agentTurns).default(10).describe("Answers from the model, the last included."),
  }),
  literal: ["model", "outputSchema", "tools"],
  timeoutSeconds: LIMITS.maxStepSeconds,
  outputDescription:
    "{text, model, usage: {inputTokens, outputTokens}, turns, toolCalls: [{name, input, status}]}. " +
    "With outputSchema, data stands in place of text.",
  example: {
    step_number: 2,
    name: "Answer the customer",
    key: "ai/agent",
    params: {
      prompt: "Answer this question: {{ 1.message }}",
      tools: [
        {
          name: "find_order",
          description: "Finds an order by its number.",
          workflowId: "00000000-0000-7000-8000-000000000000",
          inputSchema: { type: "object", properties: { number: { type: "string" } }, required: ["number"] },
        },
      ],
    },
  },
  tools: (params) => [...new Set(writtenTools(params).flatMap(({ step }) => (typeof step === "number" ? step : [])))],
  calledWorkflows: (params) =>
    writtenTools(params).flatMap(({ workflowId }) => (typeof workflowId === "string" ? workflowId : [])),
  uses: modelUsed,
  check({ params = {} }, report) {
    checkSchema(params.outputSchema, "answer", report);
    for (const { inputSchema } of writtenTools(params)) checkSchema(inputSchema, "arguments", report);
  },
  async run(params, context) {
    const tools = await readyTools(context, params.tools);
    const offered = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    // A retry goes on from the turn that failed. Starting over would repeat the tools' writes.
    const exchanges = context.acrossAttempts<Exchange[]>(() => []);

    for (let continues = false; ; continues = true) {
      const messages = [userMessage(params.prompt), ...exchanges.flatMap(messagesOf)];
      const answer = await takeTurn(context, params, { messages, tools: offered, continues });
      const turns = exchanges.length + 1;
      if (answer.toolCalls.length === 0) {
        const total = (kind: keyof Answer["usage"]) =>
          exchanges.reduce((sum, earlier) => sum + earlier.answer.usage[kind], answer.usage[kind]);
        const usage = { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") };
        return {
          ...readAnswer(answer, params),
          model: answer.model,
          usage,
          turns,
          toolCalls: exchanges.flatMap(callsOf),
        };
      }
      requireRoom(answer, turns, params.maxTurns);
      const replies: Reply[] = [];
      exchanges.push({ answer, replies });
      for (const call of answer.toolCalls) replies.push(await replyTo(context, tools, call));
    }
  },
});
