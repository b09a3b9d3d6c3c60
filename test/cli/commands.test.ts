import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { users } from "@/db/schema/tenants";
import { clientFor } from "../support/client";
import { serverUrl } from "../support/database";
import { environmentFor, startGreenroom, testDatabase, withDatabase } from "../support/greenroom";
import { failure, greenroomCommand } from "./support";

test("init makes a workspace each time, with a token that works", async () => {
  const database = await testDatabase({ empty: true });
  const env = environmentFor(database, { GREENROOM_PASSWORD: "a password for tests only" });
  const init = async (email, name) =>
    JSON.parse((await greenroomCommand(env, "init", "--email", email, "--workspace", name, "--json")).stdout);
  const made = [await init("owner@example.com", "One"), await init(" Owner@Example.com", "Two")];

  const greenroom = await startGreenroom({ database });
  onTestFinished(() => greenroom.stop());
  expect(greenroom.output()).not.toContain("/setup");
  const owners = [];
  for (const { teamId, adminToken } of made) {
    const admin = clientFor(greenroom.url, adminToken);
    expect((await admin.rest("list_teams")).items).toMatchObject([{ teamId, role: "owner" }]);
    owners.push((await admin.rest("list_activity")).items[0].actor.userId);
  }
  expect(owners[0]).toBe(owners[1]);

  if (serverUrl) return;
  expect(statSync(join(database.dataDir, "secret-key")).mode & 0o077).toBe(0);
  await expect(greenroomCommand(env, "serve")).rejects.toMatchObject(failure("another Greenroom process"));
  expect((await fetch(`${greenroom.url}/api/health`)).status).toBe(200);
});

test("reset-password prints a link for the reset page, and init trusts no unconfirmed account", async () => {
  const database = await testDatabase();
  await withDatabase(database, (db) => db.update(users).set({ emailConfirmed: false }));
  const command = (...args) => greenroomCommand(environmentFor(database), ...args, "--email", "member1@example.com");
  await expect(command("init", "--workspace", "W")).rejects.toMatchObject(failure("may be someone else's"));
  const { pathname, search } = new URL((await command("reset-password")).stdout.match(/^http\S+$/m)[0]);
  const greenroom = await startGreenroom({ database });
  onTestFinished(() => greenroom.stop());
  expect(await (await fetch(greenroom.url + pathname + search)).text()).toContain("For member1@example.com");
});

test.each([
  [{}, ["reset-password", "--email", "nobody@example.com"], "No one has the address"],
  [{ GREENROOM_SMTP_URL: "smtp://127.0.0.1" }, ["serve"], "needs GREENROOM_MAIL_FROM"],
  [{ GREENROOM_OIDC_CLIENT_ID: "greenroom" }, ["serve"], "needs GREENROOM_OIDC_ISSUER"],
  [{ GREENROOM_OIDC_ISSUER: "http://login.invalid" }, ["serve"], "expected an https address"],
  [{ PORT: "eighty" }, ["serve"], "PORT"],
  [{ GREENROOM_URL: "greenroom.example.com" }, ["serve"], "GREENROOM_URL"],
  [{ GREENROOM_SECRET_KEY: "short" }, ["serve"], "32 characters"],
  [{ DATABASE_URL: "postgres://127.0.0.1/x", GREENROOM_SECRET_KEY: "" }, ["serve"], "needs GREENROOM_SECRET_KEY"],
  [{ DATABASE_URL: "" }, ["worker"], "needs DATABASE_URL"],
  [{}, ["init", "--email", "nobody", "--workspace", "W"], "email"],
  [{ GREENROOM_PASSWORD: "short" }, ["init", "--email", "new@example.com", "--workspace", "W"], "12 characters"],
])("%j %j says what is wrong", async (variables, args, cause) => {
  await expect(greenroomCommand(environmentFor(await testDatabase(), variables), ...args)).rejects.toMatchObject(
    failure(cause),
  );
});
