import { StepFailure } from "@/lib/engine/failure";
import { type HttpRequest, isHttpUrl } from "./request";

export const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

const CREDENTIALS = new Set(["authorization", "proxy-authorization", "cookie"]);

/** The request that a redirect asks for, by the rules that browsers follow. */
export function redirected(request: HttpRequest, status: number, location: string, holdsSecrets = false): HttpRequest {
  const url = URL.parse(Buffer.from(location, "latin1").toString(), request.url.href);
  if (!isHttpUrl(url)) {
    throw new StepFailure(
      "HTTP_ERROR",
      `${request.url.host} redirected to something other than an http or https address.`,
    );
  }
  if (holdsSecrets && request.url.protocol === "https:" && url.protocol === "http:") {
    const message = `${request.url.host} redirected to plain http, where this step's secrets would travel unencrypted.`;
    throw new StepFailure("HOST_NOT_ALLOWED", message);
  }
  const becomesGet = status === 303 ? request.method !== "HEAD" : status < 303 && request.method === "POST";
  const leavesOrigin = url.origin !== request.url.origin;
  const dropped = (name: string) =>
    (becomesGet && name.startsWith("content-")) || (leavesOrigin && CREDENTIALS.has(name));
  const headers = new Map([...request.headers].filter(([name]) => !dropped(name)));
  return becomesGet ? { method: "GET", url, headers } : { ...request, url, headers };
}
