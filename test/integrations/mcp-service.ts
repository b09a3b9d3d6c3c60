import { createServer } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { createMcpHandler, McpServer, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { z } from "zod";
import { CREDENTIAL, listen } from "./support";

const says = (text, more = {}) => ({ content: [{ type: "text", text }], ...more });

function sampleServer() {
  const server = new McpServer({ name: "sample", version: "1" });
  const add = { description: "Adds two numbers.", inputSchema: z.object({ a: z.number(), b: z.number() }) };
  server.registerTool("add", { ...add, annotations: { readOnlyHint: true } }, ({ a, b }) =>
    says(String(a + b), { structuredContent: { sum: a + b } }),
  );
  server.registerTool("create_ticket", { description: "Opens a ticket." }, () => says(`Opened with ${CREDENTIAL}`));
  server.registerTool("fail", { description: "Fails." }, () => says("The project is closed.", { isError: true }));
  server.registerTool("hang", { description: "Never answers." }, () => new Promise(() => {}));
  const inputSchema = z.object({ note: z.string().describe("x".repeat(9000)).optional() });
  server.registerTool("large", { description: "Answers 3 MB.", inputSchema }, () => says("x".repeat(3_000_000)));
  return server;
}

/** The official server: at /modern as it is today, and at /legacy with the sessions of the 2025 protocol. */
export async function startMcp() {
  const [calls, sessions, modern] = [[], new Map(), createMcpHandler(sampleServer)];
  async function legacy(request) {
    let transport = sessions.get(request.headers.get("mcp-session-id"));
    if (!transport) {
      transport = new WebStandardStreamableHTTPServerTransport({
        sessionIdGenerator: () => crypto.randomUUID(),
        onsessioninitialized: (id) => void sessions.set(id, transport),
        onsessionclosed: (id) => void sessions.delete(id),
      });
      await sampleServer().connect(transport);
    }
    return transport.handleRequest(request);
  }
  const server = createServer(async (request, response) => {
    const { url, method, headers } = request;
    const body = (await text(request)) || undefined;
    if (headers.authorization !== `Bearer ${CREDENTIAL}` && headers["x-api-key"] !== CREDENTIAL) {
      return response.writeHead(401).end();
    }
    const message = JSON.parse(body ?? "{}");
    const tool = message.method === "tools/call" && message.params.name;
    if (tool) calls.push(tool);
    if (/^\d+$/.test(tool)) return response.writeHead(Number(tool), { "retry-after": "1" }).end();
    if (tool === "silent") return response.writeHead(200, { "content-type": "text/event-stream" }).end();
    const asked = new Request(`http://127.0.0.1${url}`, { method, headers, body });
    const answer = await (url === "/legacy" ? legacy(asked) : modern.fetch(asked));
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    Readable.from(answer.body ?? []).pipe(response);
  });
  return { ...(await listen(server)), calls, sessions, close: () => server.close().closeAllConnections() };
}
