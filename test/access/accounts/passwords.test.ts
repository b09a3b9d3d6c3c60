import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { systemDb } from "@/db/client";
import { networkOf } from "@/lib/access/throttle";
import { LIMITS } from "@/lib/limits";
import { NEW_PASSWORD, openDashboard, outcomesOf, rest, tokenOf, visitor } from "../../support/dashboard";
import { startMailbox } from "../../support/mailbox";

let dashboard, mailbox;
beforeAll(async () => {
  mailbox = await startMailbox();
  dashboard = await openDashboard(mailbox.env);
});
afterAll(() => Promise.all([dashboard.close(), mailbox.close()]));

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const from = (host) => visitor(null, `198.51.100.${host}`);

async function resetToken({ email }) {
  const sent = mailbox.to(email).length;
  await visitor().account("requestReset", { email });
  await expect.poll(() => mailbox.to(email)).toHaveLength(sent + 1);
  return tokenOf(mailbox.to(email)[sent].link);
}

test("a new name is logged", async () => {
  const { member, admin } = dashboard.workspace();
  await member.account("updateProfile", { name: " Sample Renamed " });
  expect(await member.profile()).toMatchObject({ name: "Sample Renamed" });
  expect((await admin.call("list_activity", { action: "accounts.updated" })).items).toMatchObject([
    { before: { name: "Sample member" }, after: { name: "Sample Renamed" } },
  ]);
});

test("a password change needs the current one, and ends sessions and reset links", async () => {
  const { member } = dashboard.workspace();
  const token = await resetToken(member);
  const change = (currentPassword, password) => member.account("changePassword", { currentPassword, password });
  await expect(change("wrong", NEW_PASSWORD)).rejects.toThrow("not your current password");
  await expect(change(member.password, "short")).rejects.toThrow("12 characters");
  await change(member.password, NEW_PASSWORD);
  expect(await member.seats()).toEqual([]);
  await expect(visitor().signIn(member.email, member.password)).rejects.toThrow("do not match");
  expect(await (await visitor().signIn(member.email, NEW_PASSWORD)).seats()).toHaveLength(1);
  await expect(visitor().account("resetPassword", { token, password: NEW_PASSWORD })).rejects.toThrow("expired");
});

test("signing out everywhere ends sessions, and leaves connections", async () => {
  const { member } = dashboard.workspace();
  await member.account("signOutEverywhere");
  expect([await member.seats(), await member.profile()]).toEqual([[], null]);
  await expect(member.account("createOwnWorkspace", { name: "No" })).rejects.toThrow("signed out");
  expect((await rest(member.token, "list_teams")).items).toHaveLength(1);
});

test("a reset link works once, even in a race, and only for a while", async () => {
  const { member, viewer } = dashboard.workspace();
  const reset = (token) => visitor().account("resetPassword", { token, password: NEW_PASSWORD });
  const token = await resetToken(member);
  expect(await outcomesOf([reset(token), reset(token)])).toEqual(["NOT_FOUND", "ok"]);
  expect(await member.seats()).toEqual([]);
  expect(await (await visitor().signIn(member.email, NEW_PASSWORD)).seats()).toHaveLength(1);

  const old = await resetToken(viewer);
  await systemDb().execute(sql`update password_resets set expires_at = expires_at - interval '30 minutes'`);
  await expect(reset(old)).rejects.toThrow("expired");
});

test("asking for a reset answers the same for anyone, and cannot flood a mailbox", async () => {
  const { member, viewer } = dashboard.workspace();
  for (const email of [...times(6, () => member.email), "nobody@example.com"])
    expect(await from(1).account("requestReset", { email })).toEqual({ email });
  await resetToken(viewer);
  await expect.poll(() => mailbox.to(member.email)).toHaveLength(LIMITS.resetMailsPerHour);
  expect(mailbox.to("nobody@example.com")).toEqual([]);
});

test("one network asks for only so many resets", async () => {
  const ask = (index) => from(6).account("requestReset", { email: `nobody${index}@example.com` });
  await Promise.all(times(LIMITS.resetRequestsPerAddress, ask));
  await expect(ask(0)).rejects.toThrow("The limit is 20 an hour");
});

test.each(["known", "unknown"])(
  "racing guesses at an address that is %s, from many places, are all counted",
  async (kind) => {
    const { member } = dashboard.workspace();
    const email = kind === "known" ? member.email : "nobody@example.com";
    const outcomes = await outcomesOf(times(25, (index) => from(10 + index).signIn(email.toUpperCase(), "a guess")));
    expect(outcomes).toEqual([...times(15, () => "RATE_LIMITED"), ...times(10, () => "UNAUTHENTICATED")]);
    await expect(from(2).signIn(email, member.password)).rejects.toMatchObject({ hint: "Try again in 15 minutes." });
  },
);

test("a locked account opens with time, or with a reset", async () => {
  const { member, viewer } = dashboard.workspace();
  for (const { email } of [member, viewer]) await outcomesOf(times(11, () => from(3).signIn(email, "a guess")));
  await visitor().account("resetPassword", { token: await resetToken(member), password: NEW_PASSWORD });
  await from(3).signIn(member.email, NEW_PASSWORD);
  await expect(from(3).signIn(viewer.email, viewer.password)).rejects.toThrow("this account. The limit is 10 in");
  await systemDb().execute(sql`update throttles set expires_at = expires_at - interval '15 minutes'`);
  await from(3).signIn(viewer.email, viewer.password);
});

test("one network gets only so many wrong guesses, whatever it signs in to between them", async () => {
  const { member } = dashboard.workspace();
  await outcomesOf(times(LIMITS.guessesPerAddress - 1, (index) => from(4).signIn(`x${index}@example.com`, "a guess")));
  for (let round = 0; round < 3; round++) await from(4).signIn(member.email, member.password);
  await expect(from(4).signIn(member.email, "a guess")).rejects.toThrow("do not match");
  await expect(from(4).signIn(member.email, member.password)).rejects.toThrow("from your network");
  await from(5).signIn(member.email, member.password);
});

test("an IPv6 /64 is one network, and a mapped IPv4 address is itself", () => {
  const same = (a, b) => networkOf(a) === networkOf(b);
  expect([same("2001:db8::1", "2001:db8::ffff:2"), same("::ffff:192.0.2.1", "192.0.2.1")]).toEqual([true, true]);
  expect([same("2001:db8::1", "2001:db8:0:1::1"), same("::ffff:192.0.2.1", "::ffff:192.0.2.2")]).toEqual([
    false,
    false,
  ]);
});
