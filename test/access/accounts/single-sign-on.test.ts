import { inArray } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { users } from "@/db/schema/tenants";
import { startGreenroom } from "../../support/greenroom";
import { startIdentityProvider } from "../../support/identity-provider";
import { locationOf, webClient } from "../../support/web";

let greenroom, provider, unconfirmed;
beforeAll(async () => {
  provider = await startIdentityProvider();
  // As if these two had joined by a link that an admin handed over.
  const seed = (db, [{ people }]) =>
    db
      .update(users)
      .set({ emailConfirmed: false })
      .where(inArray(users.id, [people.admin.userId, people.member.userId]));
  greenroom = await startGreenroom({ env: provider.env, seed });
  unconfirmed = greenroom.workspace();
});
afterAll(() => Promise.all([greenroom.stop(), provider.close()]));

async function throughProvider(email, claims = {}, browser?) {
  browser ??= await webClient(greenroom.url);
  provider.vouchFor(email, claims);
  const toProvider = locationOf(await browser.submit("signin/sso"));
  const end = locationOf(await browser.get(locationOf(await browser.get(toProvider))));
  return { toProvider, error: new URL(end, greenroom.url).searchParams.get("error"), userId: await browser.userId() };
}

async function passwordWorks(person) {
  const browser = await webClient(greenroom.url);
  await browser.signIn(person);
  return (await browser.userId()) === person.userId;
}

test("a member signs in by address once, and by subject from then on", async () => {
  const { member, viewer } = greenroom.workspace().people;
  const first = await throughProvider(member.email.toUpperCase(), { sub: "one" });
  expect(first).toMatchObject({ error: null, userId: member.userId });
  expect([...new URL(first.toProvider).searchParams.keys()]).toEqual(
    expect.arrayContaining(["state", "nonce", "code_challenge"]),
  );
  expect((await throughProvider(viewer.email, { sub: "one" })).userId).toBe(member.userId);
  expect(await throughProvider(member.email, { sub: "two" })).toMatchObject({
    error: "other-identity",
    userId: undefined,
  });
  expect(await passwordWorks(member)).toBe(true);
});

test.each([false, "false", undefined])("email_verified: %j is refused", async (verified) => {
  const { email } = greenroom.workspace().people.owner;
  expect(await throughProvider(email, { email_verified: verified })).toMatchObject({
    error: "unverified",
    userId: undefined,
  });
});

test("there is no sign-up without an open invitation, and the account joins nothing unasked", async () => {
  const { admin } = greenroom.workspace();
  const email = "newcomer@example.com";
  const { invitationId } = await admin.rest("create_invitation", { email });
  await admin.rest("revoke_invitation", { invitationId });
  expect(await throughProvider(email)).toMatchObject({ error: "not-invited", userId: undefined });
  await admin.rest("create_invitation", { email });
  expect(await throughProvider(email)).toMatchObject({ error: null, userId: expect.any(String) });
  expect((await admin.rest("list_members")).items).toHaveLength(4);
});

test("whoever made an account for someone else's address is shut out when its owner arrives", async () => {
  const { admin } = unconfirmed.people;
  const early = await webClient(greenroom.url);
  await early.signIn(admin);
  const exportStatus = async () => (await early.get("/api/v1/activity/export")).status();
  expect(await exportStatus()).toBe(200);
  expect((await throughProvider(admin.email)).userId).toBe(admin.userId);
  expect([await exportStatus(), await passwordWorks(admin)]).toEqual([401, false]);
  await expect(unconfirmed.as("admin").rest("list_teams")).rejects.toThrow("revoked");
});

test("someone who confirms their own account while signed in keeps everything", async () => {
  const { member } = unconfirmed.people;
  const browser = await webClient(greenroom.url);
  await browser.signIn(member);
  await throughProvider(member.email, {}, browser);
  expect((await unconfirmed.admin.rest("list_members")).items).toContainEqual(
    expect.objectContaining({ email: member.email, emailConfirmed: true }),
  );
  expect(await passwordWorks(member)).toBe(true);
  await unconfirmed.as("member").rest("list_teams");
});

test.each([{ aud: "another client" }, { iss: "https://issuer.invalid" }, { nonce: "stale" }])(
  "an ID token with %j signs no one in",
  async (claim) => {
    const spoil = ({ payload }) => Object.assign(payload, claim);
    provider.service.on("beforeTokenSigning", spoil);
    const { userId } = await throughProvider(greenroom.workspace().people.owner.email);
    provider.service.off("beforeTokenSigning", spoil);
    expect(userId).toBeUndefined();
  },
);
