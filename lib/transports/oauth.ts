// OAuth's endpoints. They take no cookie, so any page may call them. No other route allows another origin.
import { registerClient } from "@/lib/access/oauth/clients";
import { OAuthError, oauthError } from "@/lib/access/oauth/errors";
import { exchangeForTokens, revokeByToken } from "@/lib/access/oauth/exchange";
import { MCP_PATH, resourceMetadata, serverMetadata } from "@/lib/access/oauth/metadata";
import { STATUS_OF_CODE } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { asRefusal } from "@/lib/operations/invoke";
import { jsonResponse, originOf, readJson, readText } from "./http";

const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "authorization, content-type, mcp-protocol-version",
  "access-control-expose-headers": "retry-after",
  "access-control-max-age": "7200",
};

const readForm = async (request: Request) => new URLSearchParams(await readText(request, LIMITS.oauthBodyBytes));

const origin = ({ headers }: Request) => originOf(headers, "rest");

const ENDPOINTS = new Map<string, (request: Request) => unknown>([
  ...["", MCP_PATH].flatMap((path) => [
    [`GET /.well-known/oauth-protected-resource${path}`, () => resourceMetadata(path)] as const,
    [`GET /.well-known/oauth-authorization-server${path}`, serverMetadata] as const,
  ]),
  [
    "POST /api/oauth/register",
    async (request) => registerClient(await readJson(request, LIMITS.oauthBodyBytes), origin(request).address),
  ],
  [
    "POST /api/oauth/token",
    async (request) => exchangeForTokens(await readForm(request), request.headers, origin(request)),
  ],
  ["POST /api/oauth/revoke", async (request) => revokeByToken((await readForm(request)).get("token"), origin(request))],
]);

function errorResponse(error: unknown) {
  const reply = (name: string, description: string, status: number, headers = {}) =>
    jsonResponse({ error: name, error_description: description }, status, { ...CORS, ...headers });
  if (error instanceof OAuthError) {
    const challenge = error.code === 401 ? { "www-authenticate": 'Basic realm="Greenroom"' } : {};
    return reply(error.name, error.message, error.code, challenge);
  }
  const { code, message, hint, retryAfterSeconds } = asRefusal(error);
  const status = STATUS_OF_CODE[code];
  if (retryAfterSeconds)
    return reply("too_many_requests", `${message} ${hint}`, status, { "retry-after": String(retryAfterSeconds) });
  return reply(status >= 500 ? "server_error" : "invalid_request", `${message} ${hint}`, status);
}

export async function serveOAuth(request: Request): Promise<Response> {
  if (request.method === "OPTIONS") return new Response(null, { status: 204, headers: CORS });
  const { pathname } = new URL(request.url);
  try {
    const endpoint = ENDPOINTS.get(`${request.method} ${pathname}`);
    if (!endpoint) throw oauthError("invalid_request", "There is no such endpoint.", 404);
    return jsonResponse((await endpoint(request)) ?? {}, pathname.endsWith("/register") ? 201 : 200, CORS);
  } catch (error) {
    return errorResponse(error);
  }
}
