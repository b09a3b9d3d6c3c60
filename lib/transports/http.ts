// What the two API doors share.
import { authenticate } from "@/lib/access/authenticate";
import type { Origin } from "@/lib/access/seat";
import type { Door } from "@/lib/activity/entry";
import { config } from "@/lib/config";
import { Refusal, STATUS_OF_CODE } from "@/lib/errors";
import { formatBytes, LIMITS } from "@/lib/limits";
import { parseJson } from "@/lib/parse-input";

/** Set by our own server from the socket, over anything that the client sent. */
export const ADDRESS_HEADER = "x-greenroom-address";

export const originOf = (headers: Pick<Headers, "get">, door: Door): Origin => ({
  door,
  address: headers.get(ADDRESS_HEADER),
  client: door === "dashboard" ? null : (headers.get("user-agent")?.slice(0, 120) ?? null),
});

export function callersOf({ headers }: Request, door: Door) {
  // A page on another site, or one whose name was rebound to this address, must not reach the API.
  const page = headers.get("origin");
  if (page !== null && page !== config().origin) {
    throw new Refusal(
      "PERMISSION_DENIED",
      "Web pages on other origins may not call this API.",
      `Call it from a program, or from ${config().origin}.`,
    );
  }
  return authenticate(headers.get("authorization"), originOf(headers, door));
}

const tooLarge = () =>
  new Refusal(
    "LIMIT_EXCEEDED",
    `The request body is larger than the limit of ${formatBytes(LIMITS.requestBytes)}.`,
    "Send less in one call.",
  );

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Undefined for an empty body. */
export async function readJson(request: Request): Promise<unknown> {
  if (Number(request.headers.get("content-length")) > LIMITS.requestBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  const reader = request.body?.getReader();
  for (let size = 0, read = await reader?.read(); read?.value; read = await reader?.read()) {
    if ((size += read.value.byteLength) > LIMITS.requestBytes) {
      // Left unread, the rest would block the client's next request on this connection.
      reader?.releaseLock();
      request.body?.pipeTo(new WritableStream()).catch(() => undefined);
      throw tooLarge();
    }
    chunks.push(read.value);
  }
  if (chunks.length === 0) return undefined;
  let text;
  try {
    text = utf8.decode(Buffer.concat(chunks));
  } catch {
    throw new Refusal("INVALID_INPUT", "The request body is not UTF-8 text.", "Save or send the JSON as UTF-8.");
  }
  return parseJson(text, "The request body");
}

export const jsonResponse = (body: unknown, status = 200, headers?: Record<string, string>) =>
  new Response(JSON.stringify(body), {
    status,
    headers: { "content-type": "application/json", "cache-control": "no-store", ...headers },
  });

export function refusalResponse(refusal: Refusal, body: unknown) {
  const headers: Record<string, string> = {};
  if (refusal.retryAfterSeconds) headers["retry-after"] = String(refusal.retryAfterSeconds);
  if (refusal.code === "UNAUTHENTICATED") headers["www-authenticate"] = 'Bearer realm="Greenroom"';
  return jsonResponse(body, STATUS_OF_CODE[refusal.code], headers);
}
