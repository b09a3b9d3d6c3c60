import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { config } from "@/lib/config";

export const callWith = (overrides = {}) => ({
  workspaceId: "sample",
  signal: new AbortController().signal,
  maySendSecretsTo: () => true,
  mask: (text) => text,
  print() {},
  ...overrides,
});

export const failureOf = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`Expected a failure, got ${JSON.stringify(value)}`)),
    (error) => error,
  );

/** A loopback server for one test, which records what it receives. The guard lets it be called unless `listed` is false. */
export async function serve(answer = (response) => response.end(), { listed = true } = {}) {
  const requests = [];
  const seen = { connections: 0 };
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers, body: String(await buffer(request)) });
    answer(response, request);
  }).on("connection", () => seen.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const host = `127.0.0.1:${port}`;
  if (listed) config().allowHosts.push(host);
  onTestFinished(() => {
    config().allowHosts = [];
    server.close().closeAllConnections();
  });
  return { url: `http://${host}`, host, port, requests, seen };
}

export const redirectTo =
  (location, status = 302) =>
  (response) =>
    response.writeHead(status, { location }).end();
