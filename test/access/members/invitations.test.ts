import { sql } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { systemDb } from "@/db/client";
import { services } from "@/lib/transports/services";
import { joinAsNew, NEW_PASSWORD, openDashboard, outcomesOf, rest, tokenOf, visitor } from "../../support/dashboard";
import { startMailbox } from "../../support/mailbox";

let dashboard, mailbox;
beforeAll(async () => {
  mailbox = await startMailbox();
  dashboard = await openDashboard(mailbox.env);
});
afterAll(() => Promise.all([dashboard.close(), mailbox.close()]));

const gone = { code: "NOT_FOUND" };
const invite = (admin, email, more = {}) => admin.call("create_invitation", { email, sendEmail: false, ...more });

test("a link makes one account with the invited address and role, and is stored only as a hash", async () => {
  const { admin, teamId } = dashboard.workspace();
  const { link, delivery } = await invite(admin, " New@Example.com", { role: "viewer" });
  expect([delivery, mailbox.to("new@example.com")]).toEqual(["link_only", []]);
  const stored = await systemDb().execute(sql`select i::text from invitations i union select a::text from activity a`);
  expect(JSON.stringify(stored)).not.toContain(tokenOf(link));

  expect((await outcomesOf([1, 2, 3].map(() => joinAsNew(link)))).filter((one) => one === "ok")).toHaveLength(1);
  const joined = await visitor().signIn("new@example.com", NEW_PASSWORD);
  expect(await joined.seats()).toMatchObject([{ role: "viewer", workspace: { id: teamId } }]);
  expect((await admin.call("list_invitations")).items).toEqual([]);
  const { items } = await admin.call("list_activity", { action: "members.joined" });
  expect(items).toMatchObject([{ after: { role: "viewer", invitedBy: admin.email } }]);
  await expect(invite(admin, "new@example.com")).rejects.toThrow("member already");
  await expect(invite(admin, "boss@example.com", { role: "owner" })).rejects.toThrow("role");
});

const ENDINGS = {
  revoked: ({ admin }, { invitationId }) => admin.call("revoke_invitation", { invitationId }),
  replaced: ({ owner }) => invite(owner, "late@example.com"),
  expired: (_, { invitationId }) =>
    systemDb().execute(sql`update invitations set expires_at = now() where id = ${invitationId}`),
  "made by someone since removed": ({ owner, admin }) => owner.call("remove_member", { userId: admin.userId }),
  "made by someone since demoted, even if promoted again": async ({ owner, admin: { userId } }) => {
    for (const role of ["member", "admin"]) await owner.call("update_member", { userId, role });
  },
  "made with a token since revoked": ({ owner, admin }) =>
    owner.call("revoke_connection", { connectionId: admin.connectionId }),
};

test.each(Object.keys(ENDINGS))("an invitation is dead once %s", async (ending) => {
  const team = dashboard.workspace();
  const made = await rest(team.admin.token, "create_invitation", { email: "late@example.com" });
  expect(await services.describeInvitation(tokenOf(made.link))).toMatchObject({ role: "member" });
  await ENDINGS[ending](team, made);
  for (const link of [made.link, mailbox.to("late@example.com").at(-1).link])
    await expect(joinAsNew(link)).rejects.toMatchObject(gone);
  expect(JSON.stringify(await team.owner.call("list_invitations"))).not.toContain(made.invitationId);
});

test("an email goes out as plain text, and its own link confirms the address", async () => {
  const { admin } = dashboard.workspace();
  await admin.call("update_workspace", { name: "<b>Bold</b> & “co”" });
  const { link, delivery } = await invite(admin, "mailed@example.com", { sendEmail: true });
  const [mail] = mailbox.to("mailed@example.com");
  expect([delivery, mail.html]).toEqual(["emailed", undefined]);
  expect(mail.subject).toContain("<b>Bold</b> & “co”");
  expect(await (await joinAsNew(mail.link)).profile()).toMatchObject({ emailConfirmed: true });
  expect(await services.describeInvitation(tokenOf(link))).toBeNull();
});

test("where the email bounces, the admin is told and the link still works", async () => {
  const { link, delivery } = await invite(dashboard.workspace().admin, "bounce@example.com", { sendEmail: true });
  expect(delivery).toBe("email_failed");
  expect(await (await joinAsNew(link)).seats()).toHaveLength(1);
});

describe("an admin who invites an address that is not theirs", () => {
  test("cannot use the link to enter that account, or under their own", async () => {
    const [{ admin }, { owner: other }] = [dashboard.workspace(), dashboard.workspace()];
    const { link, invitationId } = await invite(admin, other.email);
    await expect(joinAsNew(link)).rejects.toThrow("has an account already");
    await expect(admin.account("acceptInvitation", { token: tokenOf(link) })).rejects.toThrow(`is for ${other.email}`);
    await expect(admin.account("acceptInvitation", { invitationId })).rejects.toMatchObject(gone);
    await expect(visitor().account("acceptInvitation", { token: tokenOf(link) })).rejects.toThrow("signed out");

    expect(await services.invitationsFor(other.session)).toMatchObject([{ invitationId }]);
    await other.account("acceptInvitation", { invitationId });
    expect(await other.seats()).toHaveLength(2);
  });

  test("gains nothing by making its account first, and loses it to the address's owner", async () => {
    const [ours, theirs] = [dashboard.workspace(), dashboard.workspace()];
    const email = "someone.else@example.com";
    const early = await joinAsNew((await invite(ours.admin, email, { role: "admin", sendEmail: true })).link);
    const { token } = await early.call("create_connection", { name: "Left behind", level: "admin" });
    const leftBehind = await invite(early, "friend@example.com");

    const { invitationId, link } = await invite(theirs.admin, email);
    expect(await services.invitationsFor(early.session)).toEqual([]);
    await expect(early.account("acceptInvitation", { invitationId })).rejects.toMatchObject(gone);

    await visitor().account("requestReset", { email });
    await expect.poll(() => mailbox.to(email)).toHaveLength(2);
    const password = "the real owner's password";
    await visitor().account("resetPassword", { token: tokenOf(mailbox.to(email)[1].link), password });
    await (await visitor().signIn(email, password)).account("acceptInvitation", { token: tokenOf(link) });

    expect(await early.seats()).toEqual([]);
    await expect(visitor().signIn(email, NEW_PASSWORD)).rejects.toThrow("do not match");
    await expect(rest(token, "list_teams")).rejects.toThrow("revoked");
    await expect(joinAsNew(leftBehind.link)).rejects.toMatchObject(gone);
  });
});
