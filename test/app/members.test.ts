import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { LIMITS } from "@/lib/limits";
import { accessibilityFaults, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { startGreenroom } from "../support/greenroom";
import { startIdentityProvider } from "../support/identity-provider";
import { startMailbox } from "../support/mailbox";
import { webClient } from "../support/web";

const PASSWORD = "another password for tests";

describe.skipIf(noBrowser)("members and accounts", () => {
  let greenroom, browser, mailbox, provider;
  beforeAll(async () => {
    [mailbox, provider, browser] = await Promise.all([startMailbox(), startIdentityProvider(), launchBrowser()]);
    greenroom = await startGreenroom({ env: { ...mailbox.env, ...provider.env } });
  });
  afterAll(() => Promise.all([greenroom.stop(), browser.close(), mailbox.close(), provider.close()]));

  const open = (page, path) => page.goto(path, { waitUntil: "networkidle" });
  const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
  const fill = (page, label, text) => page.getByLabel(label, { exact: true }).fill(text);
  async function stranger(path) {
    const page = await (await browser.newContext({ baseURL: greenroom.url })).newPage();
    await open(page, path);
    return page;
  }

  test("an owner invites someone, who joins, is given another role, is removed, and starts afresh", async () => {
    const { teamId, people } = greenroom.workspace();
    const owner = await signedIn(browser, greenroom.url, people.owner);
    await open(owner, `/w/${teamId}/settings/members`);
    expect(await accessibilityFaults(owner, { everyRule: true })).toEqual([]);
    await press(owner, "Invite someone");
    await fill(owner, "Email", "guest@example.com");
    await press(owner, "Invite");
    await owner.getByText("Invitation sent").waitFor();

    const guest = await stranger(mailbox.to("guest@example.com")[0].link);
    expect(await accessibilityFaults(guest, { everyRule: true })).toEqual([]);
    await fill(guest, "Your name", "Sample guest");
    await fill(guest, "Password", PASSWORD);
    await press(guest, "Create account and join");
    await guest.waitForURL(`/w/${teamId}`);

    await open(owner, owner.url());
    async function manage(choice) {
      await press(owner, "Actions for Sample guest");
      await owner.getByRole("menuitem", { name: choice }).click();
    }
    await manage("Change role");
    await owner.getByRole("radio", { name: "Viewer" }).check();
    await press(owner, "Change role");
    await owner.getByRole("row", { name: /Sample guest.*Viewer/ }).waitFor();
    await manage("Remove from workspace");
    await press(owner, "Remove");
    await owner.getByText("Sample guest was removed").waitFor();

    await open(owner, `/w/${teamId}/activity?action=members.removed&from=2000-01-01`);
    const download = owner.waitForEvent("download");
    await owner.getByRole("link", { name: "Export JSON" }).click();
    expect(await json(await (await download).createReadStream())).toMatchObject([{ target: { name: "Sample guest" } }]);

    await open(guest, `/w/${teamId}`);
    await fill(guest, "Workspace name", "Sample own workspace");
    await press(guest, "Create workspace");
    await guest.waitForURL(/\/w\//);
    await open(guest, `${guest.url()}/settings`);
    await press(guest, "Delete workspace");
    await guest.getByLabel("to confirm").fill("Sample own workspace");
    await press(guest, "Delete for good");
    await guest.waitForURL("/new-workspace");
  });

  test("a password change keeps this session and ends the others, and signing out everywhere ends all", async () => {
    const { teamId, people } = greenroom.workspace();
    const elsewhere = await webClient(greenroom.url);
    const statusElsewhere = async () => (await elsewhere.get(`/w/${teamId}`)).status();
    await elsewhere.signIn(people.member);
    const page = await signedIn(browser, greenroom.url, people.member);
    await open(page, `/w/${teamId}/account`);
    await fill(page, "Current password", people.member.password);
    await fill(page, "New password", PASSWORD);
    await press(page, "Change password");
    await page.getByText("Password changed").waitFor();
    expect(await statusElsewhere()).toBe(307);

    await elsewhere.signIn({ ...people.member, password: PASSWORD });
    expect(await statusElsewhere()).toBe(200);
    await press(page, "Sign out everywhere");
    await press(page, "Sign out");
    await page.waitForURL("/sign-in");
    expect(await statusElsewhere()).toBe(307);
  });

  test("a locked-out person is told why, and gets back in by email", async () => {
    const { email, password } = greenroom.workspace().people.member;
    const guesser = await webClient(greenroom.url);
    for (let guess = 0; guess < LIMITS.guessesPerAccount; guess++) await guesser.signIn({ email, password: "a guess" });
    const page = await stranger("/sign-in");
    await fill(page, "Email", email);
    await fill(page, "Password", password);
    await press(page, "Sign in");
    await page.getByText("Too many wrong passwords have been tried for this account.").waitFor();
    await page.getByRole("link", { name: "Forgot your password?" }).click();
    await page.waitForURL("/forgot-password");
    await fill(page, "Email", email);
    await press(page, "Send link");
    await expect.poll(() => mailbox.to(email)).toHaveLength(1);
    await open(page, mailbox.to(email)[0].link);
    await fill(page, "New password", PASSWORD);
    await press(page, "Set password and sign in");
    await page.waitForURL(/\/w\//);
  });

  test("single sign-on turns a stranger away, and lets them join once invited", async () => {
    const { teamId, admin } = greenroom.workspace();
    provider.vouchFor("colleague@example.com");
    const page = await stranger("/sign-in");
    await press(page, "Continue with Sample ID");
    await page.getByText("That address has no account or invitation here.").waitFor();
    await admin.rest("create_invitation", { email: "colleague@example.com" });
    await page.waitForLoadState("networkidle");
    await press(page, "Continue with Sample ID");
    await page.waitForURL("/new-workspace", { waitUntil: "networkidle" });
    await page.getByRole("button", { name: /^Join/ }).click();
    await page.waitForURL(`/w/${teamId}`);
  });
});
