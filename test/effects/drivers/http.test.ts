import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { httpDriver } from "@/lib/effects/drivers/http";
import { LIMITS } from "@/lib/limits";
import { callWith, failureOf, redirectTo, serve } from "../support";

const request = async (params, call) =>
  (await httpDriver.perform({ method: "POST", ...params }, callWith(call))).output;
const answering = (headers, body, status = 200) => serve((response) => response.writeHead(status, headers).end(body));
const json = { "content-type": "application/json" };
const form = { "Content-Type": "application/x-www-form-urlencoded" };

describe("requests", () => {
  test.each([
    [{ a: ["é"] }, {}, '{"a":["é"]}', "application/json"],
    [false, {}, "false", "application/json"],
    ["a=1 é", {}, "a=1 é", "text/plain; charset=utf-8"],
    [{ a: "x&y", b: [1, 2], c: { d: true } }, form, "a=x%26y&b=1&b=2&c%5Bd%5D=true", form["Content-Type"]],
  ])("the body %j", async (body, headers, sent, type) => {
    const server = await serve();
    await request({ url: server.url, headers, body });
    expect(server.requests).toMatchObject([{ body: sent, headers: { "content-type": type } }]);
  });

  test("the query is added to the URL's own, and its login becomes a header", async () => {
    const server = await serve();
    await request({
      method: "get",
      url: `http://me:p%40ss@${server.host}/a?sig=~a,b#x`,
      query: { q: "a b+&", n: ["1", "2"] },
    });
    expect(server.requests).toMatchObject([
      {
        method: "GET",
        url: "/a?sig=~a,b&q=a%20b%2B%26&n=1&n=2",
        headers: { authorization: `Basic ${btoa("me:p@ss")}` },
      },
    ]);
  });

  test.each([
    { url: "data:,hidden" },
    { url: "hidden" },
    { method: "CONNECT" },
    { headers: { a: "hidden\r\nb: 1" } },
    { headers: { a: "hidden€" } },
    { headers: { "hidden name": "1" } },
    { headers: { Host: "hidden" } },
    { headers: form, body: ["hidden"] },
  ])("%j is refused before anything is sent", async (params) => {
    const server = await serve();
    const failure = await failureOf(request({ url: server.url, ...params }));
    expect(failure.code).toBe("INVALID_PARAMS");
    expect(failure.message).not.toContain("hidden");
    expect(server.seen.connections).toBe(0);
  });
});

describe("responses", () => {
  test.each([
    ["JSON", { "content-type": "application/problem+json" }, '{"a":1}', { a: 1 }],
    [
      "a 64-bit ID",
      json,
      String.raw`[1234567890123456789, -9007199254740993, 9007199254740991, 0.10000000000000001, "\" 1234567890123456789"]`,
      ["1234567890123456789", "-9007199254740993", 9007199254740991, 0.1, '" 1234567890123456789'],
    ],
    ["broken JSON", json, "{", "{"],
    ["text", { "content-type": "text/plain" }, "[1]", "[1]"],
    ["a charset", { "content-type": 'text/html; charset="windows-1252"' }, Buffer.from([0xe9, 0x80]), "é€"],
    ["an unknown charset", { "content-type": "text/html; charset=nope" }, "é", "é"],
    ["gzip", { ...json, "content-encoding": "gzip" }, gzipSync("[1]"), [1]],
    ["deflate", { "content-encoding": "deflate" }, deflateSync("a"), "a"],
    ["brotli", { "content-encoding": "br" }, brotliCompressSync("a"), "a"],
    ["no body", { "content-encoding": "gzip" }, "", ""],
  ])("%s", async (_, headers, sent, body) => {
    expect(await request({ url: (await answering(headers, sent)).url })).toMatchObject({ status: 200, headers, body });
  });

  const large = Buffer.alloc(LIMITS.responseBodyBytes + 1);
  test.each([
    ["too large", {}, large, "LIMIT_EXCEEDED"],
    ["too large when inflated", { "content-encoding": "gzip" }, gzipSync(large), "LIMIT_EXCEEDED"],
    ["too deep", json, "[".repeat(101) + "]".repeat(101), "LIMIT_EXCEEDED"],
    ["not really compressed", { "content-encoding": "gzip" }, "plain", "HTTP_ERROR"],
  ])("%s", async (_, headers, sent, code) => {
    expect((await failureOf(request({ url: (await answering(headers, sent)).url }))).code).toBe(code);
  });

  test("an error's body is masked before it is cut", async () => {
    const secret = "SAMPLE".repeat(20);
    const server = await answering({ "retry-after": "3" }, "x".repeat(480) + secret + "y".repeat(99), 429);
    const mask = (text) => text.replaceAll(secret, "[secret:A]");
    expect(await failureOf(request({ url: `${server.url}/path?query` }, { mask }))).toMatchObject({
      code: "HTTP_ERROR",
      message: `${server.host} answered 429: ${"x".repeat(480)}[secret:A]${"y".repeat(10)}…`,
      details: { retryAfterMs: 3000 },
    });
  });

  test.each([
    ["421", (response) => response.writeHead(421).end(), "HTTP_ERROR"],
    ["a dropped connection", (response) => response.destroy(), "CONNECTION_FAILED"],
  ])("a write is not sent again after %s", async (_, answer, code) => {
    const server = await serve(answer);
    expect((await failureOf(request({ method: "PUT", url: server.url, body: {} }))).code).toBe(code);
    expect(server.requests).toHaveLength(1);
  });

  test.each([200, 500])("an abort during a %i body rejects with its reason", async (status) => {
    const stop = new AbortController();
    const server = await serve((response) =>
      response.writeHead(status).write("a", () => setTimeout(() => stop.abort("stop"), 20)),
    );
    expect(await failureOf(request({ url: server.url }, { signal: stop.signal }))).toBe("stop");
  });
});

describe("redirects", () => {
  test.each([
    [301, "POST", "GET", ""],
    [302, "PUT", "PUT", "a"],
    [303, "PUT", "GET", ""],
    [307, "POST", "POST", "a"],
  ])("%i turns %s into %s, without credentials for another origin", async (status, method, next, body) => {
    const target = await serve();
    const { url } = await serve(redirectTo(target.url, status));
    await request({ method, url, body: "a", headers: { Authorization: "a", Cookie: "b", "X-Kept": "c" } });
    expect(target.requests).toMatchObject([{ method: next, body, headers: { "x-kept": "c" } }]);
    expect(Object.keys(target.requests[0].headers).join()).not.toMatch(/authorization|cookie/);
  });

  test("a loop is cut off, and its own origin keeps the credentials", async () => {
    const server = await serve(redirectTo("/again"));
    expect((await failureOf(request({ url: server.url, headers: { cookie: "a" } }))).code).toBe("LIMIT_EXCEEDED");
    expect(server.requests.map(({ headers }) => headers.cookie)).toEqual(Array(LIMITS.redirects + 1).fill("a"));
  });

  test.each(["the guard", "a secret"])(
    "a host that %s does not allow is reached neither directly nor by one",
    async (by) => {
      const target = await serve(undefined, { listed: by === "a secret" });
      const call = { maySendSecretsTo: (url) => by === "the guard" || url.host !== target.host };
      for (const { url } of [target, await serve(redirectTo(target.url))]) {
        expect((await failureOf(request({ url }, call))).code).toBe("HOST_NOT_ALLOWED");
      }
      expect(target.seen.connections).toBe(0);
    },
  );
});
