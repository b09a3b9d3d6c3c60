import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A loopback service for steps to call. It records each request and echoes it; /hang waits for `release`, /fail is a 500. */
export async function startService() {
  const requests = [];
  const held = [];
  const failing = new Set();
  const server = createServer(async (request, response) => {
    const seen = { method: request.method, url: request.url, headers: request.headers, body: await text(request) };
    requests.push(seen);
    if (request.url.startsWith("/hang")) await new Promise((resolve) => held.push(resolve));
    response.writeHead(request.url.startsWith("/fail") || failing.has(request.url) ? 500 : 200, {
      "content-type": "application/json",
    });
    response.end(JSON.stringify(seen));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    url: `http://${host}`,
    requests,
    /** More paths that answer 500, for as long as they are in it. */
    failing,
    sentTo: (path) => requests.filter(({ url }) => url === path),
    release: () => held.splice(0).forEach((resolve) => resolve()),
    close: () => server.close().closeAllConnections(),
  };
}
