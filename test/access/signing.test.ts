import { randomUUID } from "node:crypto";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { clientFor } from "../support/client";
import { startGreenroom } from "../support/greenroom";
import { PATH, sign } from "../support/signing";

let greenroom;
beforeAll(async () => {
  greenroom = await startGreenroom();
});
afterAll(() => greenroom.stop());

async function send(authorization, { path = PATH, body = "{}" } = {}) {
  const response = await fetch(greenroom.url + path, { method: "POST", headers: { authorization }, body });
  const { error } = await response.json();
  return error ? `${response.status} ${error.message}` : "ok";
}

async function newKey() {
  const { admin } = greenroom.workspace();
  return { admin, ...(await admin.rest("create_connection", { name: "Sample key", level: "read", kind: "api_key" })) };
}

test("an API key works as a token or by signing, through both doors, and its secret is shown once", async () => {
  const key = await newKey();
  await clientFor(greenroom.url, key.token).rest("list_teams");
  for (const request of [{}, { body: "" }, { path: `${PATH}?a=b,c&d=%20+%2f&flag&a=e` }, { body: '{ "limit" : 1 }\n' }])
    expect(await send(sign(key, request), request)).toBe("ok");

  const signing = (url, init) => {
    const headers = new Headers(init.headers);
    const { pathname, search } = new URL(url);
    headers.set("authorization", sign(key, { method: init.method, path: pathname + search, body: init.body ?? "" }));
    return fetch(url, { ...init, headers });
  };
  const client = new Client({ name: "greenroom-tests", version: "1" });
  const url = new URL(`${greenroom.url}/api/mcp?toolsets=workflows,runs`);
  await client.connect(new StreamableHTTPClientTransport(url, { fetch: signing }));
  expect((await client.callTool({ name: "list_teams" })).structuredContent.items[0].connection.name).toBe("Sample key");

  const [listed, activity] = [await key.admin.rest("list_connections"), await key.admin.rest("list_activity")];
  expect(listed.items[0]).toMatchObject({ kind: "api_key", keyId: key.keyId, lastUsedAt: expect.any(String) });
  expect(listed.items[1]).toMatchObject({ kind: "token", keyId: null });
  expect(JSON.stringify([listed, activity])).not.toContain(key.signingSecret);
  expect(await send(`Bearer ${key.signingSecret}`)).toMatch(/^401/);
});

test("a Read only key tests a form by signing, at one API unit, and cannot change it", async () => {
  const key = await newKey();
  const { formId } = await key.admin.rest("create_form", { definition: { name: "Sample form", pages: [{ id: "a" }] } });
  const call = (tool, args) => {
    const request = { path: `/api/v1/tools/${tool}`, body: JSON.stringify({ formId, ...args }) };
    return send(sign(key, request), request);
  };
  expect(await call("testJourney", { scenarios: [{ id: "sample" }] })).toBe("ok");
  expect(await call("delete_form")).toMatch(/^403/);
  expect((await key.admin.rest("get_usage")).connections).toMatchObject([{ name: "Sample key", apiUnits: 1 }]);
});

test("a signature covers the method, path, query, body and time", async () => {
  const key = await newKey();
  const mismatch = "401 The signature does not match this request.";
  for (const other of [{ method: "GET" }, { path: "/api/mcp" }, { path: `${PATH}?a=1` }, { body: "{ }" }])
    expect(await send(sign(key, other))).toBe(mismatch);
  expect(await send(sign({ ...key, signingSecret: key.token }))).toBe(mismatch);
  expect(await send(sign(key).replace(/:(\d+):/, (_, time) => `:${time - 1}:`))).toBe(mismatch);
  for (const ageSeconds of [130, -130, -9e12])
    expect(await send(sign(key, { ageSeconds }))).toMatch(/^401.*120 seconds/);
  expect(await send(sign(key, { ageSeconds: 100 }))).toBe("ok");
  expect(await send(sign({ ...key, keyId: randomUUID() }))).toBe("401 No API key has this key ID.");
  expect(await send("GreenroomHmac a:b")).toMatch(/^401.*malformed/);
  expect(await send(sign(key), { body: " ".repeat(5 * 2 ** 20) })).toMatch(/^413/);
});

test("a replay is refused and logged, and uses none of the key's rate", async () => {
  const key = await newKey();
  await key.admin.rest("update_safeguards", { requestsPerMinute: 8 });
  const signed = sign(key);
  const answers = await Promise.all(Array.from({ length: 12 }, () => send(signed)));
  expect(answers.filter((answer) => answer === "ok")).toHaveLength(1);
  expect(await send(signed.replace(/\w+$/, (hex) => hex.toUpperCase()))).toMatch(/^401.*used before/);
  expect(await send(sign(key))).toBe("ok");
  expect((await key.admin.rest("list_activity", { outcome: "refused" })).items[0]).toMatchObject({
    actor: { connectionId: key.connectionId },
    error: { message: expect.stringContaining("used before") },
  });
  await key.admin.rest("revoke_connection", { connectionId: key.connectionId });
  expect(await send(sign(key))).toBe("401 This token has been revoked.");
});
