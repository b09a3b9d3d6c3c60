import { fetch } from "undici";
import { StepFailure } from "@/lib/engine/failure";
import { LIMITS } from "@/lib/limits";
import { responseTooLarge } from "./failures";
import { guardedAgent } from "./guard";
import { parseHttpUrl } from "./request";

/** An SDK sends its key in headers that fetch would carry to any host, so a redirect may not leave the origin. */
function confinedTo(url: URL) {
  let last: string | undefined;
  return guardedAgent.compose((dispatch) => (options, handler) => {
    const request = `${options.method} ${String(options.origin)}${options.path}`;
    // On the status 421, fetch sends the same request again by itself.
    if (request === last && options.method !== "GET") {
      throw new StepFailure("HTTP_ERROR", `${url.host} asked for the same request again, which Greenroom never sends.`);
    }
    last = request;
    if (String(options.origin) === url.origin) return dispatch(options, handler);
    throw new StepFailure("HOST_NOT_ALLOWED", `${url.host} redirected the call to another origin.`, {
      hint: "Use the address that it redirects to.",
    });
  });
}

function cappedAt(limit: number, host: string) {
  let size = 0;
  return new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > limit) throw responseTooLarge(host, limit);
      stream.enqueue(chunk);
    },
  });
}

/** A `fetch` for SDKs, behind the guard, with a cap on the inflated response. Give its errors to `networkFailure`. */
export const createGuardedFetch =
  (maxResponseBytes: number): typeof globalThis.fetch =>
  async (input, init) => {
    // SDKs use the global Request, FormData and Response, which are not the classes of this undici.
    const request = new Request(input, init);
    const url = parseHttpUrl(request.url);
    const response = await fetch(url, {
      method: request.method,
      headers: [...request.headers],
      body: request.body && (await request.arrayBuffer()),
      redirect: request.redirect,
      signal: init?.signal ?? (input instanceof Request ? input.signal : null),
      dispatcher: confinedTo(url),
    });
    const body = (response.body as ReadableStream<Uint8Array> | null)?.pipeThrough(
      cappedAt(maxResponseBytes, url.host),
    );
    const { status, statusText } = response;
    const capped = new Response(body, { status, statusText, headers: [...response.headers] });
    return Object.defineProperty(capped, "url", { value: response.url });
  };

export const guardedFetch = createGuardedFetch(LIMITS.responseBodyBytes);
