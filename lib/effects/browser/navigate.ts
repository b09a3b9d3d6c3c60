import type { Request } from "playwright-core";
import { StepFailure } from "@/lib/engine/failure";
import { shorten } from "@/lib/engine/values";
import { endpointOf } from "../outbound/host-list";
import type { Session } from "./session";

/** A path goes after the base URL's own, as in an API case. */
export function addressOf(written: string, baseUrl: string | null): URL {
  const isPath = written.startsWith("/");
  if (isPath && baseUrl === null)
    throw new StepFailure("INVALID_PARAMS", "The url is a path, and there is no baseUrl.", {
      hint: "Give the plan one.",
    });
  const url = URL.parse(isPath ? baseUrl?.replace(/\/$/, "") + written : written);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new StepFailure("INVALID_PARAMS", "The url must start with https://, http:// or /.");
}

/** The proxy answers with these where it could not reach an http site. */
export const isProxyFault = (status: number) => status >= 590 && status <= 599;

const REASONS: [code: RegExp, reason: string][] = [
  [/CERT|SEC_ERROR/, "its TLS certificate is not trusted"],
  [/SSL/, "the TLS handshake failed"],
  [/TOO_MANY_REDIRECTS/, "it redirects in a loop"],
  [/UNSAFE_REDIRECT/, "it redirects to something that is not a web page"],
  [/UNSAFE_PORT/, "browsers do not connect to that port"],
  [/^594$/, "it refused the connection"],
];

/** `code` is the browser's error or the proxy's status. */
export function whyNotLoaded({ proxy }: Session, address: string, code: string): StepFailure {
  const url = URL.parse(address.replace(/^ws/, "http"));
  const reason = REASONS.find(([pattern]) => pattern.test(code))?.[1] ?? `the connection failed (${shorten(code)})`;
  const refusal = url && proxy.refusalOf(endpointOf(url));
  return refusal ?? new StepFailure("CONNECTION_FAILED", `Could not load from ${url?.host}: ${reason}.`);
}

export const isOfTab = (request: Request) => {
  try {
    return request.isNavigationRequest() && !request.frame().parentFrame();
  } catch {
    // A new tab's first request comes before its frame.
    return true;
  }
};

/** A tab that did not load shows an error page, on which a case could pass by accident. */
export function watchNavigation(session: Session): () => void {
  let failure: StepFailure | undefined;
  session.context.on("requestfailed", (request) => {
    const code = request.failure()?.errorText ?? "";
    // These are a page that moved on, a download, and the site's own error status with no body.
    if (isOfTab(request) && !/abort|cancel|interrupted|HTTP_RESPONSE_CODE/i.test(code))
      failure ??= whyNotLoaded(session, request.url(), code);
  });
  session.context.on("response", (response) => {
    if (isProxyFault(response.status()) && isOfTab(response.request()))
      failure ??= whyNotLoaded(session, response.url(), String(response.status()));
  });
  return () => {
    if (failure) throw failure;
  };
}
