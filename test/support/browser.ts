import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const executablePath =
  process.env.CHROMIUM_PATH ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);

/** For `describe.skipIf`. Under CI a missing browser fails instead. */
export const noBrowser = !executablePath && process.env.CI !== "true";
if (noBrowser) console.warn("Skipping the browser tests: put chromium on PATH, or set CHROMIUM_PATH.");

export const launchBrowser = () => chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

/** A page in a fresh context, signed in as this person and showing their first workspace. */
export async function signedIn(browser, url, { email, password }, contextOptions = {}) {
  const page = await (await browser.newContext({ baseURL: url, ...contextOptions })).newPage();
  await page.goto("/sign-in");
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.getByRole("button", { name: "Sign in", exact: true }).click();
  await page.waitForURL(/\/w\//);
  return page;
}
