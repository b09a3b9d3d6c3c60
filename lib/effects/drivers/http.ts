import { StepFailure } from "@/lib/engine/failure";
import { shorten } from "@/lib/engine/values";
import { HANDLER_HEADER, WEBHOOK_PATH } from "@/lib/hooks";
import { LIMITS } from "@/lib/limits";
import { type Call, type Driver, FailureAfterSending, type Rehearsal } from "../driver";
import { networkFailure } from "../outbound/failures";
import { guardedAgent } from "../outbound/guard";
import { REDIRECT_STATUSES, redirected } from "../outbound/redirect";
import { buildRequest, type HttpParams, type HttpRequest } from "../outbound/request";
import { headersOf, parseBody, readText, type ResponseHeaders, retryAfterMs } from "../outbound/response";

const EXCERPT_LENGTH = 500;

function requireBoundHost(url: URL, { maySendSecretsTo }: Rehearsal) {
  if (maySendSecretsTo(url)) return;
  throw new StepFailure("HOST_NOT_ALLOWED", `A secret in this step may not be sent to ${url.host}.`, {
    hint: "list_secrets gives the hosts of each secret. An admin can change them in Team settings → Secrets.",
  });
}

/** Not by fetch, which sends a request again by itself when the answer is 421. */
function send({ method, url, headers, body }: HttpRequest, call: Call) {
  requireBoundHost(url, call);
  if (call.handlerId && url.pathname.startsWith(WEBHOOK_PATH)) headers.set(HANDLER_HEADER, call.handlerId);
  const path = url.pathname + url.search;
  return guardedAgent.request({
    origin: url.origin,
    path,
    method,
    headers,
    body,
    signal: call.signal,
    idempotent: false,
  });
}

function statusFailure(host: string, status: number, headers: ResponseHeaders, maskedText: string) {
  const excerpt = shorten(maskedText.trim(), EXCERPT_LENGTH);
  return new StepFailure("HTTP_ERROR", `${host} answered ${status}${excerpt ? `: ${excerpt}` : "."}`, {
    retryAfterMs: retryAfterMs(headers),
  });
}

export const httpDriver: Driver<HttpParams> = {
  effect: "write",
  rehearse(params, rehearsal) {
    // While a secret or a placeholder stands in for the host, only the rest of the request can be checked.
    const hostIsKnown = URL.canParse(params.url);
    const { url } = buildRequest(hostIsKnown ? params : { ...params, url: "https://unknown.invalid" });
    if (hostIsKnown) requireBoundHost(url, rehearsal);
  },
  async perform(params, call) {
    const [{ inspect }, began] = [params, performance.now()];
    let request = buildRequest(params);
    for (let redirects = 0; ; redirects++) {
      const { host } = request.url;
      try {
        call.signal.throwIfAborted();
        const response = await send(request, call);
        const [status, headers] = [response.statusCode, headersOf(response)];
        if (status >= 400 && !inspect) {
          // The status says more than a body that cannot be read.
          const text = await readText(response.body, headers, host).catch(() => "");
          throw statusFailure(host, status, headers, call.mask(text));
        }
        if (!REDIRECT_STATUSES.has(status) || !headers.location || inspect?.followRedirects === false) {
          const body = parseBody(await readText(response.body, headers, host), headers, host);
          return {
            output: { status, headers, body, ...(inspect && { durationMs: Math.ceil(performance.now() - began) }) },
          };
        }
        void response.body.dump().catch(() => {});
        if (redirects === LIMITS.redirects) {
          throw new StepFailure(
            "LIMIT_EXCEEDED",
            `The call was redirected more than ${LIMITS.redirects} times, last by ${host}.`,
          );
        }
        request = redirected(request, status, headers.location, call.holdsSecrets);
      } catch (error) {
        call.signal.throwIfAborted();
        const failure = networkFailure(error, host);
        throw redirects === 0
          ? failure
          : new FailureAfterSending(failure.code, failure.message, { ...failure.details, mayHaveArrived: true });
      }
    }
  },
};
