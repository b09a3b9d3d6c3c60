// The only file that runs the AI SDK. It is imported on first use, because the SDK is slow to load.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { jsonSchema, type LanguageModel, type ModelMessage, Output, streamText } from "ai";
import { z } from "zod";
import { createGuardedFetch } from "@/lib/effects/outbound";
import type { Json, JsonObject } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { Provider } from "./providers";
import type { StoredModel } from "./stored";
import type { Question, ToolCall, Usage } from "./turn";

globalThis.AI_SDK_LOG_WARNINGS = false;

const guardedFetch = createGuardedFetch(LIMITS.modelStreamBytes);

/** The key and the address are always given, so the SDK never looks for them in the environment. */
type Access = { apiKey: string; baseURL: string; fetch: typeof guardedFetch };

const CLIENTS: Record<Provider, (access: Access, modelId: string) => LanguageModel> = {
  anthropic: (access, modelId) => createAnthropic(access)(modelId),
  openai: (access, modelId) => createOpenAI(access).chat(modelId),
  openai_compatible: (access, modelId) =>
    createOpenAICompatible({ ...access, name: "compatible", includeUsage: true, supportsStructuredOutputs: true })(
      modelId,
    ),
};

// Strict mode takes only a part of JSON Schema, and the step checks the answer itself.
const PROVIDER_OPTIONS = { openai: { strictJsonSchema: false }, compatible: { strictJsonSchema: false } };

/** Anthropic counts the input as it starts, which the SDK passes on only at the end. */
const opening = z.object({ message: z.object({ usage: z.object({ input_tokens: z.number() }) }) });

/** How far a call got. It is filled in as the answer arrives, so that a call which breaks off can still be metered. */
export interface Progress extends Partial<Usage> {
  /** The provider answered with a status of success. */
  accepted?: boolean;
  /** The first event of its answer arrived. */
  started?: boolean;
}

export async function streamAnswer(
  { provider, baseUrl, modelId }: StoredModel,
  apiKey: string,
  { messages, tools, outputSchema, ...settings }: Question,
  signal: AbortSignal,
  progress: Progress,
) {
  const watchedFetch: typeof guardedFetch = async (...request) => {
    const response = await guardedFetch(...request);
    progress.accepted = response.ok;
    return response;
  };
  const result = streamText({
    ...settings,
    model: CLIENTS[provider]({ apiKey, baseURL: baseUrl, fetch: watchedFetch }, modelId),
    messages: messages as ModelMessage[],
    tools:
      tools &&
      Object.fromEntries(
        tools.map(({ name, description, inputSchema }) => [
          name,
          { description, inputSchema: jsonSchema(inputSchema) },
        ]),
      ),
    output: outputSchema && Output.object({ schema: jsonSchema(outputSchema) }),
    providerOptions: PROVIDER_OPTIONS,
    abortSignal: signal,
    maxRetries: 0,
    includeRawChunks: true,
    experimental_telemetry: { isEnabled: false },
    experimental_download: (wanted) => Promise.resolve(wanted.map(() => null)),
    // Errors arrive in the stream too. By default they would be printed, prompt and all.
    onError: () => undefined,
  });

  const toolCalls: ToolCall[] = [];
  const errors: unknown[] = [];
  for await (const part of result.fullStream) {
    if (part.type === "error") errors.push(part.error);
    else if (part.type === "tool-call")
      toolCalls.push({ id: part.toolCallId, name: part.toolName, input: part.input as Json });
    else if (part.type === "raw" && !progress.started) {
      progress.started = true;
      progress.inputTokens = opening.safeParse(part.rawValue).data?.message.usage.input_tokens;
    } else if (part.type === "finish-step") {
      progress.inputTokens = part.usage.inputTokens ?? progress.inputTokens;
      progress.outputTokens = part.usage.outputTokens;
    }
  }
  signal.throwIfAborted();
  if (errors.length > 0) throw errors[0];

  const said = (await result.response).messages.filter(({ role }) => role === "assistant");
  return {
    ending: await result.finishReason,
    text: await result.text,
    toolCalls,
    messages: JSON.parse(JSON.stringify(said)) as JsonObject[],
  };
}
