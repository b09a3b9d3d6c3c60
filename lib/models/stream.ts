// The only file that runs the AI SDK. It is imported on first use, because the SDK is slow to load. The providers
// are called directly: streamText would add retries and downloads, and parses a JSON answer anew for every token.
import type { ReadableStream as NodeStream } from "node:stream/web";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type {
  LanguageModelV3,
  LanguageModelV3FinishReason,
  LanguageModelV3Prompt,
  LanguageModelV3StreamPart,
} from "@ai-sdk/provider";
import { z } from "zod";
import { createGuardedFetch } from "@/lib/effects/outbound";
import { LIMITS } from "@/lib/limits";
import { Content } from "./content";
import type { Provider } from "./providers";
import type { StoredModel } from "./stored";
import type { Question, Usage } from "./turn";

const guardedFetch = createGuardedFetch(LIMITS.modelStreamBytes);

/** The key and the address are always given, so the SDK never looks for them in the environment. */
type Access = { apiKey: string; baseURL: string; fetch: typeof guardedFetch };

const CLIENTS: Record<Provider, (access: Access, modelId: string) => LanguageModelV3> = {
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
  { system, messages, tools, outputSchema, ...settings }: Question,
  signal: AbortSignal,
  progress: Progress,
  onText?: (piece: string) => void,
) {
  const watchedFetch: typeof guardedFetch = async (...request) => {
    const response = await guardedFetch(...request);
    progress.accepted = response.ok;
    return response;
  };
  const client = CLIENTS[provider]({ apiKey, baseURL: baseUrl, fetch: watchedFetch }, modelId);
  const { stream } = await client.doStream({
    ...settings,
    prompt: (system ? [{ role: "system", content: system }, ...messages] : messages) as LanguageModelV3Prompt,
    tools: tools?.map((tool) => ({ type: "function", ...tool })),
    responseFormat: outputSchema && { type: "json", schema: outputSchema },
    providerOptions: PROVIDER_OPTIONS,
    abortSignal: signal,
    includeRawChunks: provider === "anthropic",
  });

  const content = new Content();
  const errors: unknown[] = [];
  let ending: LanguageModelV3FinishReason["unified"] = "other";
  for await (const part of stream as NodeStream<LanguageModelV3StreamPart>) {
    if (part.type === "error") errors.push(part.error);
    else if (part.type === "finish") {
      ending = part.finishReason.unified;
      progress.inputTokens = part.usage.inputTokens.total;
      progress.outputTokens = part.usage.outputTokens.total;
    } else if (part.type !== "stream-start") {
      if (part.type === "raw" && !progress.started)
        progress.inputTokens = opening.safeParse(part.rawValue).data?.message.usage.input_tokens;
      progress.started = true;
      content.add(part);
      if (part.type === "text-delta") onText?.(part.delta);
    }
  }
  if (errors.length > 0) throw errors[0];
  return { ending, ...content.whole() };
}
