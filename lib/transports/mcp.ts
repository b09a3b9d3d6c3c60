import {
  createMcpHandler,
  isLegacyRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { MCP_PATH } from "@/lib/access/oauth/metadata";
import { Refusal } from "@/lib/errors";
import { isJsonObject } from "@/lib/json";
import { TOOLSETS } from "@/lib/operations/define";
import { asRefusal } from "@/lib/operations/invoke";
import { parseInput } from "@/lib/parse-input";
import { callersOf, jsonResponse, readJson, refusalResponse } from "./http";
import { addResourcesAndPrompts } from "./mcp-resources";
import { refusedResult, serverFor } from "./mcp-server";

const query = z.object({ toolsets: z.array(z.enum(TOOLSETS).exclude(["admin"])) });

function toolsetsOf({ url }: Request) {
  const list = url.includes("?") && new URL(url).searchParams.get("toolsets");
  return list ? parseInput(query, { toolsets: list.split(",").map((name) => name.trim()) }).toolsets : undefined;
}

const servers = new WeakMap<Request, Server>();

const general = createMcpHandler(({ requestInfo }) => servers.get(requestInfo as Request) as Server);

const wantsProgress = (message: unknown) =>
  isJsonObject(message) &&
  isJsonObject(message.params) &&
  isJsonObject(message.params._meta) &&
  "progressToken" in message.params._meta;

async function exchange(request: Request, server: Server, parsedBody: unknown) {
  if (wantsProgress(parsedBody) || !(await isLegacyRequest(request, parsedBody))) {
    servers.set(request, server);
    return general.fetch(request, { parsedBody });
  }
  // The general handler answers 2025 clients with an event stream, which costs more than the call does.
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody });
}

function turnAway(refusal: Refusal, message: unknown) {
  const { id = null, method } = isJsonObject(message) ? message : {};
  // A model can act on a tool's error, but its client hides an HTTP one. Only a 401 must stay one, to start sign-in.
  if (
    method === "tools/call" &&
    id !== null &&
    (refusal.code === "RATE_LIMITED" || refusal.code === "MCP_ENFORCEMENT_UNAVAILABLE")
  ) {
    const result = { ...refusedResult(refusal), resultType: "complete" };
    return jsonResponse({ jsonrpc: "2.0", id, result }, 200, { "retry-after": String(refusal.retryAfterSeconds) });
  }
  const code = refusal.code === "INVALID_INPUT" ? (message === undefined ? -32700 : -32600) : -32000;
  return refusalResponse(
    refusal,
    { jsonrpc: "2.0", id, error: { code, message: refusal.message, data: refusal } },
    MCP_PATH,
  );
}

export async function serveMcp(request: Request): Promise<Response> {
  let message: unknown;
  try {
    const seats = await callersOf(request, "mcp").catch(async (error: unknown) => {
      if (error instanceof Refusal && error.retryAfterSeconds) message = await readJson(request).catch(() => undefined);
      throw error;
    });
    if (request.method !== "POST") return new Response(null, { status: 405, headers: { allow: "POST" } });
    message = await readJson(request);
    // A batch would pass the rate limit as one request. The protocol dropped batches in 2025.
    if (!isJsonObject(message))
      throw new Refusal(
        "INVALID_INPUT",
        "The request body must be one JSON-RPC message.",
        "Send each message in a request of its own.",
      );
    const server = serverFor(seats, toolsetsOf(request));
    if (message.method !== "tools/call") addResourcesAndPrompts(server, seats);
    return await exchange(request, server, message);
  } catch (error) {
    return turnAway(asRefusal(error), message);
  }
}
