import { z } from "zod";
import { networkFailure } from "@/lib/effects/outbound";
import { retryAfterMs } from "@/lib/effects/outbound/response";
import { StepFailure } from "@/lib/engine/failure";
import { shorten } from "@/lib/engine/values";
import type { Mask } from "@/lib/secrets/mask";
import type { StoredModel } from "./stored";

const EXCERPT_LENGTH = 500;
/** For a busy provider that does not say how long to wait. */
const USUAL_WAIT_MS = 1000;
const BUSY = new Set([429, 503, 529]);

const answered = z.object({
  statusCode: z.number().min(300),
  message: z.string(),
  responseHeaders: z.record(z.string(), z.string()).default({}),
});

/** An error that the provider sent in the middle of an answer. */
const streamed = z.object({ message: z.string(), type: z.string().nullish() });

const CHECK_ADDRESS = "An admin can check the model's address and ID in Team settings → Models.";
const RETRY = "Give the step a retry, which waits as long as the provider asks.";

function hintFor(status: number) {
  if (status === 401 || status === 403) return "An admin can give the model a new key in Team settings → Models.";
  if (status === 404) return CHECK_ADDRESS;
  return BUSY.has(status) || status >= 500 ? RETRY : undefined;
}

export const excerpt = (maskedText: string) => shorten(maskedText.trim(), EXCERPT_LENGTH);

export const incomplete = ({ name }: StoredModel) =>
  new StepFailure("CONNECTION_FAILED", `The model ${name} sent no complete answer.`, {
    hint: `If it happens every time, the address may not be that of the provider's API. ${CHECK_ADDRESS}`,
  });

/** Says why a call failed. Check the call's signal first: an abort is no failure. */
export function modelFailure(error: unknown, model: StoredModel, mask: Mask): StepFailure {
  const refusal = answered.safeParse(error).data;
  if (refusal) {
    const { statusCode, message, responseHeaders } = refusal;
    return new StepFailure("HTTP_ERROR", `The model ${model.name} answered ${statusCode}: ${excerpt(mask(message))}`, {
      hint: hintFor(statusCode),
      retryAfterMs: retryAfterMs(responseHeaders) ?? (BUSY.has(statusCode) ? USUAL_WAIT_MS : undefined),
    });
  }
  const midway = error instanceof Error ? undefined : streamed.safeParse(error).data;
  if (midway) {
    return new StepFailure("HTTP_ERROR", `The model ${model.name} broke off: ${excerpt(mask(midway.message))}`, {
      hint: RETRY,
      retryAfterMs: /overloaded|rate_limit/.test(midway.type ?? "") ? USUAL_WAIT_MS : undefined,
    });
  }
  const isMalformed = error instanceof Error && error.name.startsWith("AI_") && error.name !== "AI_APICallError";
  return isMalformed ? incomplete(model) : networkFailure(error, new URL(model.baseUrl).host);
}
