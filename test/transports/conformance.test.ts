import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packageRoot } from "@/lib/paths";
import { freePort, startGreenroom } from "../support/greenroom";

let greenroom, proxy, url;

// The suite cannot send a token, so it calls through a proxy that adds one.
beforeAll(async () => {
  const port = await freePort();
  url = `http://127.0.0.1:${port}`;
  greenroom = await startGreenroom({ env: { GREENROOM_URL: url } });
  const { token } = await greenroom.workspace().connect("build");
  proxy = createServer((request, response) => {
    const options = { method: request.method, headers: { ...request.headers, authorization: `Bearer ${token}` } };
    request.pipe(
      forward(greenroom.url + request.url, options, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ),
    );
  });
  await once(proxy.listen(port, "127.0.0.1"), "listening");
});
afterAll(async () => {
  proxy.close().closeAllConnections();
  await greenroom.stop();
});

// The suite's other scenarios call its own sample tools, resources and prompts.
test.concurrent.each([
  "server-initialize",
  "ping",
  "logging-set-level",
  "completion-complete",
  "tools-list",
  "resources-list",
  "prompts-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
])("the MCP conformance scenario %s passes", async (scenario) => {
  const args = ["server", "--url", `${url}/api/mcp`, "--scenario", scenario];
  const { stdout } = await promisify(execFile)(join(packageRoot, "node_modules/.bin/conformance"), args).catch(
    (failure) => failure,
  );
  expect(stdout).toMatch(/Passed: \d+\/\d+, 0 failed/);
});
