import type { Call, TokenMeter } from "@/lib/effects/driver";
import { StepFailure } from "@/lib/engine/failure";
import { maskFor, maskJson } from "@/lib/secrets/mask";
import { incomplete, modelFailure } from "./failures";
import { keyOf, type StoredModel } from "./stored";
import type { Progress } from "./stream";
import type { Question } from "./turn";

/** With room for less, a call is not worth making. */
const LEAST_OUTPUT_TOKENS = 16;

/** What providers put around a conversation, and their instructions for using tools or keeping to a schema. */
const FRAMING_TOKENS = { plain: 128, structured: 1024 };

/** No token is shorter than a byte. */
const mostTokensIn = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

const mostInputTokens = (question: Question) =>
  mostTokensIn(question) + FRAMING_TOKENS[question.tools || question.outputSchema ? "structured" : "plain"];

/** The model cannot have run: the provider turned the call down, or was never reached. */
function costNothing({ accepted, started }: Progress, failure: unknown) {
  if (started || !(failure instanceof StepFailure)) return false;
  if (failure.code === "CONNECTION_FAILED") return !accepted;
  return failure.code === "HOST_NOT_ALLOWED" || failure.code === "HTTP_ERROR";
}

/**
 * One metered call, with the key masked out of whatever comes back. The most that it could use is reserved first.
 * Whatever the provider does not count stays at that bound, so the month's tokens cannot be overspent.
 */
export async function askModel(
  model: StoredModel,
  question: Question,
  tokens: TokenMeter,
  signal: AbortSignal,
  streamText?: Call["streamText"],
) {
  const { streamAnswer } = await import("./stream");
  const key = keyOf(model);
  const secret = { name: model.name, value: key };
  const mask = maskFor([secret]);
  const shown = streamText?.(secret);
  const mostInput = mostInputTokens(question);
  const leastOutput = Math.min(LEAST_OUTPUT_TOKENS, question.maxOutputTokens);
  const reserved = await tokens.reserve(mostInput + leastOutput, mostInput + question.maxOutputTokens);
  const maxOutputTokens = reserved - mostInput;

  const progress: Progress = {};
  const usageWith = (mostOutput: number) => ({
    inputTokens: countOr(progress.inputTokens, mostInput),
    outputTokens: countOr(progress.outputTokens, Math.min(mostOutput, maxOutputTokens)),
  });
  let usage = { inputTokens: 0, outputTokens: 0 };
  try {
    signal.throwIfAborted();
    const answer = await streamAnswer(model, key, { ...question, maxOutputTokens }, signal, progress, (piece) =>
      shown?.add(piece),
    )
      .then((whole) => {
        if (whole.ending === "other" || whole.ending === "error") throw incomplete(model);
        if (whole.ending === "stop" || whole.ending === "tool-calls") shown?.end();
        return whole;
      })
      .catch((error: unknown) => {
        const failure: unknown = signal.aborted ? signal.reason : modelFailure(error, model, mask);
        if (!costNothing(progress, failure)) usage = usageWith(maxOutputTokens);
        throw failure;
      });
    usage = usageWith(mostTokensIn(answer.message));
    return { ...(maskJson(answer, mask) as typeof answer), usage, maxOutputTokens };
  } finally {
    await tokens.settle(reserved, usage.inputTokens + usage.outputTokens);
  }
}

/** Servers that do not count report nothing, or zero. */
const countOr = (reported: number | undefined, bound: number) =>
  reported !== undefined && Number.isSafeInteger(reported) && reported > 0 ? reported : bound;
