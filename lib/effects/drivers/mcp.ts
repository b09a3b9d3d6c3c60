import type { Client, FetchLike, RequestOptions } from "@modelcontextprotocol/client";
import { counted } from "@/lib/counted";
import { StepFailure } from "@/lib/engine/failure";
import { messageOf } from "@/lib/errors";
import { settingsAs } from "@/lib/integrations/settings";
import { type JsonObject, nestsDeeperThan } from "@/lib/json";
import { LIMITS } from "@/lib/limits";
import type { CallToolParams } from "@/lib/steps/mcp/call-tool";
import type { Call, Driver } from "../driver";
import { guardedFetch, networkFailure } from "../outbound";
import { retryAfterMs } from "../outbound/response";
import { CHECK_SETTINGS, integrationOf, type Named, quoted } from "./service";

const FAREWELL_MS = 2000;

function statusFailure({ status, headers }: Response, host: string) {
  const denied = status === 401 || status === 403;
  const reason = denied ? "does not accept the credential" : status === 429 ? "is limiting requests" : "failed";
  return new StepFailure("SERVICE_ERROR", `The MCP server at ${host} ${reason} (HTTP ${status}).`, {
    hint: denied || status === 404 || status === 405 ? CHECK_SETTINGS : undefined,
    retryAfterMs: retryAfterMs(Object.fromEntries(headers)),
  });
}

const unanswered = (host: string) =>
  new StepFailure("OUTCOME_UNKNOWN", `The MCP server at ${host} hung up without an answer, and may have acted.`, {
    hint: "Check in the other service before you run this again.",
  });

/** One session for one job. */
async function withServer(call: Call, work: (client: Client, options: RequestOptions) => Promise<object>) {
  const { url: address, authHeader } = settingsAs("mcp", call.settings);
  const url = new URL(address);
  const sdk = await import("@modelcontextprotocol/client");
  const broken = new AbortController();
  const signal = AbortSignal.any([call.signal, broken.signal]);
  const breakOff = (error: unknown) => broken.abort(networkFailure(error, url.host));
  let refused: Response | undefined;

  // The client turns what goes wrong beneath it into text, or waits it out, so it is noted here.
  const send: FetchLike = async (input, init) => {
    // The stream on which a server speaks unasked is of no use to one call.
    if (init?.method === "GET" && !new Headers(init.headers).has("last-event-id")) {
      return new Response(null, { status: 405 });
    }
    const response = await guardedFetch(input, init).catch((error: unknown) => {
      breakOff(error);
      throw error;
    });
    refused = response.status >= 400 ? response : undefined;
    if (!response.body) return response;
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    response.body
      .pipeTo(writable)
      .catch((error: unknown) => error instanceof Error && !init?.signal?.aborted && breakOff(error));
    return new Response(readable, response);
  };

  const header = authHeader ? { [authHeader]: call.credential } : { authorization: `Bearer ${call.credential}` };
  const transport = new sdk.StreamableHTTPClientTransport(url, {
    fetch: send,
    requestInit: { headers: call.credential ? header : {} },
  });
  const post = transport.send.bind(transport);
  // An answer that came on the stream has settled its call by the next turn.
  const onRequestStreamEnd = () => void setImmediate(() => broken.abort(unanswered(url.host)));
  transport.send = (message, options) =>
    post(
      message,
      "method" in message && message.method === "tools/call" ? { ...options, onRequestStreamEnd } : options,
    );
  const client = new sdk.Client(
    { name: "greenroom", version: "1" },
    // To answer a server's request for more input, the client would send the call again.
    { versionNegotiation: { mode: "auto" }, inputRequired: { autoFulfill: false } },
  );
  const options = { signal, timeout: LIMITS.maxStepSeconds * 1000 };
  try {
    await client.connect(transport, options);
    const answer = await work(client, options);
    if (!nestsDeeperThan(answer, LIMITS.jsonDepth)) return answer as JsonObject;
    throw new StepFailure("LIMIT_EXCEEDED", `The answer of ${url.host} nests over ${LIMITS.jsonDepth} levels deep.`);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof StepFailure) throw error;
    if (refused && !(error instanceof sdk.ProtocolError)) throw statusFailure(refused, url.host);
    // Only the server's own words are repeated: a parser's may quote a part of the answer, and so of a secret.
    const isWhole = error instanceof sdk.ProtocolError || error instanceof sdk.SdkError;
    const reason = isWhole ? quoted(messageOf(error), call) : "Its answer is not valid MCP.";
    throw new StepFailure("SERVICE_ERROR", `The call to the MCP server at ${url.host} failed. ${reason}`);
  } finally {
    const close = () => void client.close().catch(() => {});
    const timer = setTimeout(close, FAREWELL_MS).unref();
    const done = () => (clearTimeout(timer), close());
    transport.terminateSession().then(done, done);
  }
}

export const mcpDriver: Driver<CallToolParams> = {
  effect: ({ tool }, settings) => (settingsAs("mcp", settings).readTools.includes(tool) ? "read" : "write"),
  integration: integrationOf("mcp"),
  perform: async ({ tool, arguments: args = {} }, call) => ({
    output: await withServer(call, async (client, options) => {
      // A newer server may want arguments repeated in headers. Told of them now, the client never tries twice.
      const listed = client.getProtocolEra() === "modern" ? (await client.listTools(undefined, options)).tools : [];
      const inputSchema = listed.find(({ name }) => name === tool)?.inputSchema ?? { type: "object" };
      const toolDefinition = { name: tool, inputSchema };
      const result = await client.callTool({ name: tool, arguments: args }, { ...options, toolDefinition });
      const text = result.content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
      if (result.isError) {
        throw new StepFailure(
          "SERVICE_ERROR",
          `The tool ${tool} failed: ${quoted(text, call) || "it gave no reason."}`,
          {
            hint: "list_integration_tools gives the arguments that each tool takes.",
          },
        );
      }
      return { text, structuredContent: result.structuredContent ?? null, content: result.content };
    }),
  }),
};

export const mcpTools: Driver<Named> = {
  effect: "read",
  integration: integrationOf("mcp"),
  perform: async (_params, call) => ({
    output: await withServer(call, async (client, options) => {
      const { readTools } = settingsAs("mcp", call.settings);
      const { tools } = await client.listTools(undefined, options);
      return tools.map(({ name, description = "", inputSchema, annotations }) => ({
        name,
        description,
        inputSchema,
        effect: readTools.includes(name) ? "read" : "write",
        claimsReadOnly: annotations?.readOnlyHint === true,
      }));
    }),
  }),
};

export const mcpCheck: Driver<Named> = {
  ...mcpTools,
  async perform(params, call) {
    const { length } = (await mcpTools.perform(params, call)).output as JsonObject[];
    return { output: `The server offers ${counted(length, "tool")}.` };
  },
};
