import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { createGuardedFetch, guardedFetch, networkFailure, resolveAllowed } from "@/lib/effects/outbound";
import { failureOf, redirectTo, serve } from "../support";

const failureBehind = async (promise) =>
  networkFailure(new Error("SDK", { cause: await failureOf(promise) }), "the host");

test.each(["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])(
  "an unlisted server is refused as %s",
  async (host) => {
    const server = await serve(undefined, { listed: false });
    const refusal = { code: "HOST_NOT_ALLOWED", details: { hint: expect.stringContaining("GREENROOM_ALLOW_HOSTS") } };
    expect(await failureBehind(guardedFetch(`http://${host}:${server.port}`))).toMatchObject(refusal);
    expect(await failureOf(resolveAllowed(host, server.port))).toMatchObject(refusal);
    expect(server.seen.connections).toBe(0);
  },
);

test.each(["localhost", "127.0.0.1"])("a server listed as %s can be called by name", async (listed) => {
  const { port } = await serve(undefined, { listed: false });
  config().allowHosts.push(`${listed}:${port}`);
  expect(await resolveAllowed("localhost", port)).toBe("127.0.0.1");
});

test("fetch takes a global Request and follows a redirect within its origin", async () => {
  const server = await serve((response, { url }) =>
    url === "/" ? redirectTo("/next", 307)(response) : response.end("[1]"),
  );
  const response = await guardedFetch(
    new Request(server.url, { method: "POST", body: "a", headers: { "x-key": "b" } }),
  );
  expect(response).toBeInstanceOf(Response);
  expect(await response.json()).toEqual([1]);
  expect(server.requests[1]).toMatchObject({ url: "/next", body: "a", headers: { "x-key": "b" } });
});

test("fetch carries no key to another origin", async () => {
  const target = await serve();
  const { url } = await serve(redirectTo(target.url));
  expect((await failureBehind(guardedFetch(url, { headers: { "x-key": "b" } }))).code).toBe("HOST_NOT_ALLOWED");
  expect(target.seen.connections).toBe(0);
});

test("fetch caps the inflated response", async () => {
  const { url } = await serve((response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("a".repeat(1001))),
  );
  expect(await (await createGuardedFetch(1001)(url)).text()).toHaveLength(1001);
  expect((await failureBehind((await createGuardedFetch(1000)(url)).text())).code).toBe("LIMIT_EXCEEDED");
});

test("a network error is explained without its URL", async () => {
  const { host } = await serve();
  const { code, message } = await failureBehind(guardedFetch(`https://${host}/hidden`));
  expect(code).toBe("CONNECTION_FAILED");
  expect(message).toMatch(/^The call to the host failed: the TLS handshake failed \(\w+\)\.$/);
});
