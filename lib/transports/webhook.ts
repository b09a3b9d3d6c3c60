// Webhooks are answered on the bare server, ahead of Next.js, whose routing takes longer than a short run does.
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { Refusal, STATUS_OF_CODE } from "@/lib/errors";
import { WEBHOOK_PATH } from "@/lib/hooks";
import { LIMITS } from "@/lib/limits";
import { asRefusal } from "@/lib/operations/invoke";
import { deliver, WrongMethod } from "@/lib/triggers/webhook/deliver";
import { tooLarge } from "./http";

export const isWebhook = ({ url }: IncomingMessage) => url?.startsWith(WEBHOOK_PATH);

/** What comes past the limit is read and dropped, so that the sender gets its answer. */
function readBody(request: IncomingMessage, limit: number) {
  return new Promise<Buffer>((resolve, reject) => {
    const cutOff = () => reject(new Refusal("INVALID_INPUT", "The request body was cut off.", "Send it again."));
    if (request.destroyed) return cutOff();
    if (Number(request.headers["content-length"]) > limit) return reject(tooLarge(limit));
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      if ((size += chunk.length) > limit) reject(tooLarge(limit));
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks))).on("error", cutOff);
  });
}

/** The body is a workflow's, on the dashboard's own origin, so no browser may take it for a page or a script. */
function send(response: ServerResponse, status: number, body: unknown, headers: OutgoingHttpHeaders) {
  const isText = typeof body === "string";
  const text = isText ? body : body === null ? "" : JSON.stringify(body);
  const hasBody = ![204, 205, 304].includes(status);
  response.writeHead(status, {
    ...(hasBody && { "content-length": Buffer.byteLength(text) }),
    "content-type": isText || !text ? "text/plain; charset=utf-8" : "application/json",
    "content-security-policy": "sandbox; default-src 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
    ...headers,
  });
  response.end(hasBody ? text : undefined);
}

export async function serveWebhook(request: IncomingMessage, response: ServerResponse, address: string | undefined) {
  const { url = "", method = "", headers } = request;
  const [, token = "", query = ""] = /^([^?]*?)\/?(?:\?(.*))?$/s.exec(url.slice(WEBHOOK_PATH.length)) ?? [];
  let read: Promise<Buffer> | undefined;
  const body = () => (read ??= readBody(request, LIMITS.webhookBytes));
  try {
    const answer = await deliver({ token, method, query, headers, address: address ?? null, body });
    send(response, answer.status, answer.body, { "x-execution-id": answer.executionId });
  } catch (caught) {
    const error = asRefusal(caught);
    if (error instanceof WrongMethod) return send(response, 405, { error }, { allow: error.allowed.join(", ") });
    const wait = error.retryAfterSeconds;
    send(response, STATUS_OF_CODE[error.code], { error }, wait ? { "retry-after": String(wait) } : {});
  }
}
