import { StepFailure } from "@/lib/engine/failure";
import { formatBytes } from "@/lib/limits";

const REASONS: [code: RegExp, reason: string, unsent?: true][] = [
  [/^(ENOTFOUND|EAI_\w+)$/, "its name could not be resolved", true],
  [/^ECONNREFUSED$/, "it refused the connection", true],
  [/^E(HOST|NET)UNREACH$/, "it cannot be reached", true],
  [/TIME(D)?OUT$/, "it did not answer in time"],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/, "it closed the connection early, and may have acted on the request"],
  [/CERT|^UNABLE_TO_VERIFY/, "its TLS certificate is not trusted", true],
  [/^ERR_(SSL|TLS)_/, "the TLS handshake failed"],
  [/^HPE_|^UND_ERR_(HEADERS_OVERFLOW|RES_CONTENT_LENGTH_MISMATCH)$/, "its answer is not valid HTTP"],
];

function causesOf(error: unknown, depth = 8): Error[] {
  if (!(error instanceof Error) || depth === 0) return [];
  const inner: unknown[] = error instanceof AggregateError ? error.errors : [error.cause];
  return [error, ...inner.flatMap((cause) => causesOf(cause, depth - 1))];
}

/**
 * The failure behind an error from a call to `host`, however deep fetch or an SDK has wrapped it. It never repeats
 * the error's own message, which may hold a URL or a header. Check the call's signal first: an abort is no failure.
 */
export function networkFailure(error: unknown, host: string): StepFailure {
  const causes = causesOf(error);
  const own = causes.find((cause) => cause instanceof StepFailure);
  if (own) return own;
  const code = causes
    .map((cause) => ("code" in cause ? cause.code : undefined))
    .findLast((code) => typeof code === "string");
  const [, reason = "the connection broke", unsent] = REASONS.find(([pattern]) => pattern.test(code ?? "")) ?? [];
  return new StepFailure("CONNECTION_FAILED", `The call to ${host} failed: ${reason}${code ? ` (${code})` : ""}.`, {
    mayHaveArrived: !unsent,
  });
}

export const responseTooLarge = (host: string, limit: number) =>
  new StepFailure("LIMIT_EXCEEDED", `The response from ${host} is larger than ${formatBytes(limit)}.`, {
    hint: "Ask the service for less at a time, with a filter or a page size.",
  });
