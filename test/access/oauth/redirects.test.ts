import fc from "fast-check";
import { expect, test } from "vitest";
import { isRegistered, isSafeRedirect } from "@/lib/access/oauth/redirects";

test.each([
  "https://client.example/callback?a=1",
  "http://localhost:8123/callback",
  "http://127.0.0.1/",
  "http://[::1]:9/cb",
  "cursor://anysphere.cursor-mcp/oauth/callback",
  "vscode://publisher.extension/callback",
  "com.example.app:/callback",
])("%s may be registered", (address) => expect(isSafeRedirect(address)).toBe(true));

test.each([
  "javascript:alert(1)",
  "JavaScript://a/%0Aalert(1)",
  " javascript://a/",
  "java\tscript://a/",
  "data:/,a",
  "file:///a",
  "blob:https://client.example/a",
  "view-source://a",
  "ms-msdt:/a",
  "http://client.example/callback",
  "http://localhost.client.example/",
  "http://localhost@client.example/",
  "https://trusted.example@client.example/",
  "https://client.example\\@trusted.example/",
  "https://client.example/#a",
  "//client.example/",
  "/callback",
  "",
])("%j may not", (address) => expect(isSafeRedirect(address)).toBe(false));

test("only a loopback address may differ from the registered one, and only in its port", () => {
  const address = fc.record({
    origin: fc.constantFrom("http://localhost", "http://127.0.0.1", "http://[::1]", "https://localhost", "cursor://a"),
    port: fc.constantFrom("", ":81", ":65535"),
    rest: fc.constantFrom("/a", "/a/", "/A", "/a?b"),
  });
  const text = ({ origin, port, rest }) => origin + port + rest;
  fc.assert(
    fc.property(address, address, (a, b) => {
      const expected =
        a.origin === b.origin && a.rest === b.rest && (a.port === b.port || a.origin.startsWith("http:"));
      expect(isRegistered([text(a)], text(b))).toBe(expected);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
