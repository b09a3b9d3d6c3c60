import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { telemetry } from "@/lib/telemetry";
import { log } from "@/lib/log";
import { REQUEST_ID_HEADER } from "@/lib/transports/http";

/** Never the path itself, which may hold a token or a webhook's address. */
const routeOf = (url = "") =>
  /^\/(?:api\/(?:mcp|health|oauth|auth|hooks|v1\/tools|v1\/results|v1)|_next)\b/.exec(url)?.[0] ?? "page";

/** Gives a request its ID, which a proxy may have chosen, and reports its end. */
export function observe(request: IncomingMessage, response: ServerResponse) {
  const given = String(request.headers[REQUEST_ID_HEADER] ?? "");
  const requestId = /^[\w.-]{8,128}$/.test(given) ? given : randomUUID();
  request.headers[REQUEST_ID_HEADER] = requestId;
  response.setHeader(REQUEST_ID_HEADER, requestId);
  const [route, startedAt] = [routeOf(request.url), performance.now()];
  response.once("close", () => {
    const ended = { route, status: response.statusCode, ms: performance.now() - startedAt };
    telemetry.emit("request", ended);
    log[ended.status >= 500 ? "error" : "debug"]({ requestId, method: request.method, ...ended }, "A request ended.");
  });
}
