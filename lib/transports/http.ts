// What the two API doors share.
import { authenticate } from "@/lib/access/authenticate";
import type { Caller, Origin, Seat } from "@/lib/access/seat";
import type { SignedParts } from "@/lib/access/signing";
import type { Door } from "@/lib/activity/entry";
import { config, linkTo } from "@/lib/config";
import { Refusal, STATUS_OF_CODE } from "@/lib/errors";
import { formatBytes, LIMITS } from "@/lib/limits";
import { asRefusal } from "@/lib/operations/invoke";
import { parseJson } from "@/lib/parse-input";

/** Set by our own server from the socket, over anything that the client sent. */
export const ADDRESS_HEADER = "x-greenroom-address";

/** Likewise: the path and query as they were sent and signed. Next.js spells a query its own way. */
export const TARGET_HEADER = "x-greenroom-target";

export const REQUEST_ID_HEADER = "x-request-id";

export const originOf = (headers: Pick<Headers, "get">, door: Door): Origin => ({
  door,
  address: headers.get(ADDRESS_HEADER),
  requestId: headers.get(REQUEST_ID_HEADER) ?? undefined,
  client: door === "dashboard" ? null : (headers.get("user-agent")?.slice(0, 120) ?? null),
});

const signedBodies = new WeakMap<Request, Buffer>();

async function signedParts(request: Request, bodyLimit?: number): Promise<SignedParts> {
  const body = await readBytes(request, bodyLimit);
  signedBodies.set(request, body);
  return { method: request.method, pathAndQuery: request.headers.get(TARGET_HEADER) ?? "", body };
}

/** A page on another site, or one whose name was rebound to this address, must not reach the API. */
export function requireOwnOrigin({ headers }: Request) {
  const page = headers.get("origin");
  if (page !== null && page !== config().origin) {
    throw new Refusal(
      "PERMISSION_DENIED",
      "Web pages on other origins may not call this API.",
      `Call it from a program, or from ${config().origin}.`,
    );
  }
}

/** A route that takes a body of another size than usual passes its `bodyLimit`, which holds for signed requests. */
export function callersOf(request: Request, door: Door, bodyLimit?: number) {
  const { headers } = request;
  requireOwnOrigin(request);
  return authenticate(headers.get("authorization"), originOf(headers, door), () => signedParts(request, bodyLimit));
}

/** For a route that pages call too: the token where one is sent, and otherwise the person who is signed in. */
export async function callersOrSignedIn(request: Request, signedIn: Seat[], bodyLimit?: number): Promise<Caller[]> {
  if (signedIn.length === 0 || request.headers.has("authorization")) return callersOf(request, "rest", bodyLimit);
  requireOwnOrigin(request);
  return signedIn.map((seat) => ({ ...seat, ...originOf(request.headers, "dashboard") }));
}

export const tooLarge = (limit: number) =>
  new Refusal(
    "LIMIT_EXCEEDED",
    `The request body is larger than the limit of ${formatBytes(limit)}.`,
    "Send less in one call.",
  );

/** The one way to read a body, because checking a signature may have read it already. */
export async function readBytes(request: Request, limit: number = LIMITS.requestBytes): Promise<Buffer> {
  const signed = signedBodies.get(request);
  if (signed) return signed;
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge(limit);
  const chunks: Uint8Array[] = [];
  const reader = request.body?.getReader();
  for (let size = 0, read = await reader?.read(); read?.value; read = await reader?.read()) {
    if ((size += read.value.byteLength) > limit) {
      // Left unread, the rest would block the client's next request on this connection.
      reader?.releaseLock();
      request.body?.pipeTo(new WritableStream()).catch(() => undefined);
      throw tooLarge(limit);
    }
    chunks.push(read.value);
  }
  return Buffer.concat(chunks);
}

const utf8 = new TextDecoder("utf-8", { fatal: true });

export async function readText(request: Request, limit?: number) {
  const bytes = await readBytes(request, limit);
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Refusal("INVALID_INPUT", "The request body is not UTF-8 text.", "Save or send it as UTF-8.");
  }
}

/** Undefined for an empty body. */
export async function readJson(request: Request, limit?: number): Promise<unknown> {
  const text = await readText(request, limit);
  return text === "" ? undefined : parseJson(text, "The request body");
}

export const jsonResponse = (body: unknown, status = 200, headers?: Record<string, string>) =>
  new Response(JSON.stringify(body), {
    status,
    headers: { "content-type": "application/json", "cache-control": "no-store", ...headers },
  });

/** A 401 points to the OAuth metadata of `resourcePath`, which starts a client's sign-in. */
export function refusalResponse(refusal: Refusal, body: unknown, resourcePath = "") {
  const headers: Record<string, string> = {};
  if (refusal.retryAfterSeconds) headers["retry-after"] = String(refusal.retryAfterSeconds);
  if (refusal.code === "UNAUTHENTICATED") {
    const metadata = linkTo(`/.well-known/oauth-protected-resource${resourcePath}`);
    headers["www-authenticate"] = `Bearer realm="Greenroom", resource_metadata="${metadata}"`;
  }
  return jsonResponse(body, STATUS_OF_CODE[refusal.code], headers);
}

/** What a REST route answers for anything that it catches. */
export function failureResponse(error: unknown, about?: { toolName: string }) {
  const refusal = asRefusal(error);
  return refusalResponse(refusal, { success: false, ...about, error: refusal });
}
