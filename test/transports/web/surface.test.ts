// What a browser relies on: cookies, the content security policy, origins and redirects.
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchBrowser, noBrowser, signedIn } from "../../support/browser";
import { startGreenroom } from "../../support/greenroom";
import { locationOf, webClient } from "../../support/web";

let greenroom;
beforeAll(async () => (greenroom = await startGreenroom()));
afterAll(() => greenroom.stop());

const cookieHeader = (cookies) => cookies.map((cookie) => cookie.split(";")[0]).join("; ");

/** Every cookie that a sign-in sets. They are carried by hand, since no jar sends a Secure cookie over http. */
async function cookiesOfSignIn({ url, workspace }) {
  const { email, password } = workspace().people.member;
  const first = await fetch(`${url}/api/auth/csrf`);
  const second = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    redirect: "manual",
    headers: { cookie: cookieHeader(first.headers.getSetCookie()) },
    body: new URLSearchParams({ ...(await first.json()), email, password }),
  });
  return [...first.headers.getSetCookie(), ...second.headers.getSetCookie()];
}

test("cookies are HttpOnly and SameSite, and Secure under an https GREENROOM_URL", async () => {
  const behindTls = await startGreenroom({ env: { GREENROOM_URL: "https://greenroom.invalid" } });
  onTestFinished(() => behindTls.stop());
  const [plain, secure] = [await cookiesOfSignIn(greenroom), await cookiesOfSignIn(behindTls)];
  expect(plain).toContainEqual(expect.stringMatching(/^authjs\.session-token=./));
  expect(secure).toContainEqual(expect.stringMatching(/^__Secure-authjs\.session-token=./));
  const home = await fetch(behindTls.url, { redirect: "manual", headers: { cookie: cookieHeader(secure) } });
  expect(home.headers.get("location")).toMatch(/^\/w\//);
  for (const cookie of [...plain, ...secure]) {
    const flags = cookie.split("; ");
    expect(flags).toEqual(expect.arrayContaining(["HttpOnly", "SameSite=Lax"]));
    expect(flags.includes("Secure"), cookie).toBe(secure.includes(cookie));
    expect(cookie).not.toContain("Domain=");
  }
});

test("every page has a policy with a fresh nonce, which each of its scripts carries", async () => {
  const { teamId, people } = greenroom.workspace();
  const browser = await webClient(greenroom.url);
  await browser.signIn(people.owner);
  const paths = ["/forgot-password", "/invitation", "/no-such-page", `/w/${teamId}/settings`, `/w/${teamId}/settings`];
  const nonces = new Set();
  for (const path of paths) {
    const response = await browser.get(path);
    const policy = response.headers()["content-security-policy"];
    expect(policy.split("; ")).toEqual(
      expect.arrayContaining(["default-src 'self'", "frame-ancestors 'none'", "object-src 'none'", "base-uri 'none'"]),
    );
    const [scripts, nonce] = policy.match(/script-src [^;]*'nonce-([^']+)'[^;]*/);
    expect(scripts).not.toContain("unsafe");
    for (const tag of (await response.text()).match(/<script[^>]*>/g)) expect(tag).toContain(`nonce="${nonce}"`);
    expect(response.headers()["referrer-policy"]).toBe("same-origin");
    nonces.add(nonce);
  }
  expect(nonces.size).toBe(paths.length);
});

test("no `next` or `callbackUrl` leads off the site", async () => {
  const { teamId, people } = greenroom.workspace();
  const browser = await webClient(greenroom.url);
  const targetOf = (response) => new URL(locationOf(response), greenroom.url);
  const destinations = (path) => [
    () => browser.signIn(people.member, { callbackUrl: path }),
    () => browser.get(`/sign-in?${new URLSearchParams({ next: path })}`),
    () => browser.submit("signout", { callbackUrl: path }),
  ];
  const own = `/w/${teamId}/settings?a=1`;
  for (const go of destinations(own)) expect(targetOf(await go()).href).toBe(greenroom.url + own);
  expect(targetOf(await browser.get(own)).href).toBe(`${greenroom.url}/sign-in?next=${encodeURIComponent(own)}`);

  const away = ["https://away.invalid", "//away.invalid", "/\\away.invalid", "/\t/away.invalid", "/.//away.invalid"];
  for (const path of [...away, `${greenroom.url}@away.invalid`, "javascript:alert(1)"])
    for (const go of destinations(path)) expect(targetOf(await go()).origin, path).toBe(greenroom.url);
});

test("a sign-in form from another site, which cannot know the CSRF token, signs no one in", async () => {
  const browser = await webClient(greenroom.url);
  await browser.signIn(greenroom.workspace().people.member, { csrfToken: "a guess" });
  expect(await browser.userId()).toBeUndefined();
});

test("a page's own route for reading changes nothing, and serves neither strangers nor other origins", async () => {
  const { teamId, people } = greenroom.workspace();
  const browser = await webClient(greenroom.url);
  async function read(name, input = {}, origin = greenroom.url) {
    const data = { name, input: { teamId, ...input } };
    const { ok, error } = await (await browser.post("/api/read", { data, headers: { origin } })).json();
    return ok || error.code;
  }
  expect(await read("list_workflows")).toBe("UNAUTHENTICATED");
  await browser.signIn(people.member);
  expect(await read("list_workflows")).toBe(true);
  expect(await read("list_workflows", {}, "https://away.invalid")).toBe("PERMISSION_DENIED");
  expect(await read("list_workflows", { teamId: greenroom.workspace().teamId })).toBe("NOT_FOUND");
  expect(await read("list_activity")).toBe("PERMISSION_DENIED");
  expect(await read("leave_workspace")).toBe("INVALID_INPUT");
});

describe.skipIf(noBrowser)("a server action", () => {
  test("is refused from another origin, whatever host the request claims", async () => {
    const { teamId, people, admin } = greenroom.workspace();
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await signedIn(browser, greenroom.url, people.owner);
    await page.goto(`/w/${teamId}/settings`, { waitUntil: "networkidle" });
    await page.getByLabel("Name", { exact: true }).fill("First");
    const sent = page.waitForRequest((request) => "next-action" in request.headers());
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByText("Workspace saved").waitFor();

    const request = await sent;
    async function nameAfterRepeat(more) {
      const headers = { ...request.headers(), ...more };
      await page.request.post(request.url(), { headers, data: request.postData().replace("First", "Second") });
      return (await admin.rest("list_teams")).items[0].name;
    }
    for (const origin of ["https://away.invalid", "null"])
      expect(await nameAfterRepeat({ origin, "x-forwarded-host": "away.invalid" })).toBe("First");
    expect(await nameAfterRepeat({ origin: greenroom.url })).toBe("Second");
  });
});
