import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { CREDENTIAL, listen } from "./support";

/** A stand-in for Slack's Web API. A channel named after an error code answers with that error. */
export async function startSlack() {
  const posts = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const answer = (reply, status = 200, headers = {}) =>
      response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(reply));
    if (request.headers.authorization !== `Bearer ${CREDENTIAL}`) return answer({ ok: false, error: "invalid_auth" });
    if (request.url === "/api/auth.test") return answer({ ok: true, team: "Sample team", user: "sample-bot" });
    if (request.url !== "/api/chat.postMessage") return answer({ ok: false, error: "unknown_method" });
    const isFirst = !posts.some(({ channel }) => channel === body.channel);
    posts.push(body);
    if (body.channel.startsWith("#busy") && isFirst) {
      return answer({ ok: false, error: "ratelimited" }, 429, { "retry-after": "1" });
    }
    if (body.channel === "#echo") return answer({ ok: false, error: request.headers.authorization });
    if (!body.channel.startsWith("#")) return answer({ ok: false, error: body.channel });
    answer({ ok: true, channel: "C0SAMPLE", ts: "1700000000.000100", message: { text: body.text } });
  });
  return { ...(await listen(server)), posts, close: () => server.close().closeAllConnections() };
}
