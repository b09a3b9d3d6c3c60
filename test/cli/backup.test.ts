import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { clientFor, freshKey } from "../support/client";
import { serverUrl } from "../support/database";
import { environmentFor, startGreenroom, testDatabase } from "../support/greenroom";
import { startService } from "../support/service";
import { chain, save, saveAndRun } from "../support/workflows";
import { failure, greenroomCommand } from "./support";

const [KEY, NEW_KEY, SECRET] = ["k".repeat(32), "n".repeat(32), "a sample secret value"];
const folder = () => mkdtempSync(join(inject("fixtures").scratch.root, "backup-"));
const file = join(folder(), "greenroom.backup");
const linesOf = (path) => gunzipSync(readFileSync(path)).toString().split("\n");

let service, token, run, source, hook;
const addressOf = async (url) =>
  new URL((await clientFor(url, hook.token).rest("get_trigger", hook.args)).webhookUrl).pathname;

// The source is always the embedded database, so with a PostgreSQL server this is the move from one to the other.
beforeAll(async () => {
  service = await startService();
  source = { dataDir: folder() };
  const env = environmentFor(source, { GREENROOM_PASSWORD: "a password for tests only" });
  const made = await greenroomCommand(env, "init", "--email", "owner@example.com", "--workspace", "W", "--json");
  token = JSON.parse(made.stdout).adminToken;
  const greenroom = await startGreenroom({ database: source, allowHosts: [service.host] });
  const admin = clientFor(greenroom.url, token);
  hook = { token, args: { workflowId: await save(admin, chain()) } };
  await admin.rest("publish_workflow", hook.args);
  hook.address = await addressOf(greenroom.url);
  await admin.rest("set_secret", { name: "TOKEN", value: SECRET, hosts: [service.host] });
  await admin.rest("update_safeguards", { billableRuns: true });
  token = (await admin.rest("create_connection", { name: "Sample", level: "build", allowSecrets: true })).token;
  const step = { key: "http/request", params: { url: service.url, headers: { key: "{{ $secret.TOKEN }}" } } };
  run = await saveAndRun(clientFor(greenroom.url, token), chain(step), { mockTriggerData: { text: "a\0b\n\u2028é" } });
  await greenroom.stop("SIGTERM");
  const oldKey = readFileSync(join(source.dataDir, "secret-key"), "utf8");
  const { stdout } = await greenroomCommand(env, "rotate-key");
  expect(readFileSync(/kept as (\S+),/.exec(stdout)[1], "utf8")).toBe(oldKey);
  await greenroomCommand(env, "backup", file);
});
afterAll(() => service.close());

test("a backup restores whole, refuses what would lose data, and its secrets outlive key rotations", async () => {
  const database = await testDatabase({ empty: true });
  const generated = readFileSync(join(source.dataDir, "secret-key"), "utf8");
  const command = (more, ...args) =>
    greenroomCommand(environmentFor(database, { GREENROOM_SECRET_KEY: generated, ...more }), ...args);
  const cut = join(folder(), "cut");
  await expect(command({}, "backup", cut)).rejects.toMatchObject(failure("no Greenroom database"));
  writeFileSync(cut, gzipSync(linesOf(file).slice(0, -3).join("\n")));
  await expect(command({}, "restore", cut)).rejects.toMatchObject(failure("cut off"));
  writeFileSync(cut, readFileSync(file).subarray(0, 200));
  await expect(command({}, "restore", cut)).rejects.toMatchObject(failure("not a whole Greenroom backup"));
  // Stored without compression, so that the changed row still unzips and only the checksum tells.
  const damaged = gzipSync(linesOf(file).join("\n"), { level: 0 });
  damaged.write("!", damaged.indexOf('"workspace_id":'));
  writeFileSync(cut, damaged);
  await expect(command({}, "restore", cut)).rejects.toMatchObject(failure("not a whole Greenroom backup"));
  await expect(command({ GREENROOM_SECRET_KEY: KEY }, "restore", file)).rejects.toMatchObject(failure("do not open"));

  await command({}, "restore", file);
  await expect(command({}, "restore", file)).rejects.toMatchObject(failure("in use already"));
  const again = join(folder(), "again");
  await command({}, "backup", again);
  expect(linesOf(again).sort()).toEqual(linesOf(file).sort());
  expect(linesOf(file).join()).not.toContain(SECRET);

  await expect(command({ GREENROOM_NEW_SECRET_KEY: generated }, "rotate-key")).rejects.toMatchObject(
    failure("is the current key"),
  );
  await command({ GREENROOM_NEW_SECRET_KEY: NEW_KEY }, "rotate-key");
  await expect(command({}, serverUrl ? "worker" : "serve")).rejects.toMatchObject(failure("No stored secret opens"));
  const env = { GREENROOM_SECRET_KEY: NEW_KEY };
  const greenroom = await startGreenroom({ database, env, allowHosts: [service.host] });
  onTestFinished(() => greenroom.stop());
  const client = clientFor(greenroom.url, token);
  const { workflowId, executionId } = run;
  expect(JSON.stringify(await client.rest("get_workflow_execution", { workflowId, executionId }))).toContain(
    "a\\u0000b",
  );
  await client.rest("run_workflow_test", { workflowId, writeMode: "execute", ...freshKey() });
  expect(service.requests).toMatchObject([{ headers: { key: SECRET } }]);
  expect(await addressOf(greenroom.url)).toBe(hook.address);
  await expect(command({ ...env, GREENROOM_NEW_SECRET_KEY: KEY }, "rotate-key")).rejects.toMatchObject(
    failure(serverUrl ? "Stop every server" : "another Greenroom process"),
  );
});
