import { formatBytes, LIMITS } from "@/lib/limits";
import type { Answer } from "@/lib/transports/answer";

/** The refusal of a file that no request could carry, given before it is sent. */
export function tooLarge(file: Blob, hint: string): Answer<never> | undefined {
  if (file.size <= LIMITS.requestBytes) return;
  const message = `The file is larger than the limit of ${formatBytes(LIMITS.requestBytes)}.`;
  return { ok: false, error: { code: "LIMIT_EXCEEDED", message, hint } };
}
