import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { webClientOn } from "./web";

export const executablePath =
  process.env.CHROMIUM_PATH ??
  ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

/** For `describe.skipIf`. Under CI a missing browser fails instead. */
export const noBrowser = !executablePath && process.env.CI !== "true";
if (noBrowser) console.warn("Skipping the browser tests: put chromium on PATH, or set CHROMIUM_PATH.");

export const launchBrowser = () => chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

/** A page in a fresh context, signed in as this person and showing their first workspace. */
export async function signedIn(browser, url, person, contextOptions = {}) {
  const page = await (await browser.newContext({ baseURL: url, ...contextOptions })).newPage();
  await webClientOn(page.request).signIn(person);
  await page.goto("/");
  await page.waitForURL(/\/w\//);
  return page;
}

/** Fills as the page logs errors, throws, or breaks its content security policy, which Chromium logs as an error. */
export function errorsOn(page) {
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  return errors;
}

async function scan(page, everyRule) {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // The legacy mode opens no second page, and differs only for frames from other origins, of which there are none.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await (everyRule ? axe : axe.withTags(tags)).analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}

/** What axe finds against WCAG 2.2 AA, or by all its rules. A page can be caught halfway through a change, so a fault must last. */
export async function accessibilityFaults(page, { everyRule = false } = {}) {
  let faults = await scan(page, everyRule);
  for (let again = 0; again < 2 && faults.length > 0; again++) {
    await page.waitForTimeout(500);
    faults = await scan(page, everyRule);
  }
  return faults;
}
