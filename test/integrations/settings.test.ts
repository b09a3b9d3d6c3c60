import { afterAll, beforeAll, expect, test } from "vitest";
import { startGreenroom } from "../support/greenroom";
import { startService } from "../support/service";
import { CREDENTIAL, workspaceWith } from "./support";

let greenroom, service;
beforeAll(async () => {
  service = await startService();
  greenroom = await startGreenroom({ allowHosts: [service.host] });
});
afterAll(() => Promise.all([greenroom.stop(), service.close()]));

const database = {
  name: "DB",
  type: "postgres",
  host: "db.example.com",
  user: "reader",
  database: "shop",
  readOnly: true,
};

const withKey = (name) => ({
  key: "http/request",
  params: { url: `${service.url}/${name}`, headers: { authorization: `{{ $key.${name} }}` } },
});

test("a new address needs the credential again, and loses the marks", async () => {
  const { edit } = await workspaceWith(greenroom, database);
  for (const change of [{ host: "other.example.com" }, { port: 1 }, { tls: "none" }, { user: "owner" }]) {
    await expect(edit(change)).rejects.toThrow("credential: Give it again");
  }
  expect(await edit({ credential: "a-rotated-password" })).toMatchObject({ readOnly: true });
  expect(await edit({ user: "owner", credential: CREDENTIAL })).toMatchObject({ readOnly: false });
  expect(await edit({ readOnly: true })).toMatchObject({ readOnly: true, hasCredential: true });
});

test("bad settings are refused by name", async () => {
  const { admin } = await workspaceWith(greenroom, database);
  for (const [args, words] of [
    [{ name: "NEW" }, "type: Required"],
    [{ name: "DB", type: "slack" }, "of the type postgres"],
    [{ name: "DB", replace: false }, "already an integration"],
    [{ ...database, name: "NEW", host: "/var/run/postgresql" }, "host: Expected a host name"],
    [{ ...database, name: "NEW", from: "a@example.com" }, 'Unknown name "from"'],
    [{ name: "NEW", type: "slack" }, "credential: Required"],
    [{ name: "NEW", type: "slack", credential: `${CREDENTIAL}\n` }, "no line break"],
    [{ name: "NEW", type: "mcp", url: "https://me:password@example.com" }, "no password in it"],
  ]) {
    await expect(admin.rest("set_integration", args)).rejects.toThrow(words);
  }
});

test("a client sees names, types and marks, an admin the settings too, and nobody the credential", async () => {
  const { admin, connect, edit } = await workspaceWith(greenroom, database);
  await admin.rest("set_integration", { name: "TOOLS", type: "mcp", url: "https://example.com/key-in-the-path" });
  await edit({ credential: CREDENTIAL });
  const { items } = await (await connect("read")).mcp("list_integrations");
  expect(items).toMatchObject([
    { name: "DB", type: "postgres", readOnly: true },
    { name: "TOOLS", readTools: [] },
  ]);
  expect(items.filter(({ settings }) => settings)).toEqual([]);
  const forAdmin = await admin.rest("list_integrations");
  expect(forAdmin.items[0].settings).toMatchObject({ host: "db.example.com", tls: "required" });

  await admin.rest("delete_integration", { name: "TOOLS" });
  const log = JSON.stringify(await admin.rest("list_activity"));
  expect(log).toMatch(/removed the integration TOOLS.*rotated the credential of the integration DB/);
  expect(log).not.toContain("key-in-the-path");
  expect(log + JSON.stringify(forAdmin)).not.toContain(CREDENTIAL);
});

test("an HTTP step may send a credential to its hosts, but never a database's password", async () => {
  const { run, admin } = await workspaceWith(greenroom, { name: "API", type: "credential", hosts: [service.host] });
  expect((await run(withKey("API"))).output.body.headers.authorization).toBe("[secret:API]");
  expect(service.sentTo("/API")[0].headers.authorization).toBe(CREDENTIAL);
  const port = Number(new URL(service.url).port);
  await admin.rest("set_integration", { ...database, host: "127.0.0.1", port, credential: CREDENTIAL });
  expect([(await run(withKey("DB"))).failure.code, service.sentTo("/DB")]).toEqual(["HOST_NOT_ALLOWED", []]);
});
