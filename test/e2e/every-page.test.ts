// Each feature's own test scans its dialogs and states.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { accessibilityFaults, errorsOn, launchBrowser, noBrowser, signedIn } from "../support/browser";
import { startGreenroom } from "../support/greenroom";
import { furnish, isForMembers, ROUTES } from "../support/pages";

describe.skipIf(noBrowser)("every page passes axe and logs no error", () => {
  let greenroom, browser, pathOf, member, stranger;
  beforeAll(async () => {
    [greenroom, browser] = await Promise.all([startGreenroom(), launchBrowser()]);
    const workspace = greenroom.workspace();
    await workspace.admin.rest("update_safeguards", { billableRuns: true });
    pathOf = await furnish(workspace, greenroom.url);
    const watched = (page) => ({ page, errors: errorsOn(page) });
    member = watched(await signedIn(browser, greenroom.url, workspace.people.owner));
    stranger = watched(await (await browser.newContext({ baseURL: greenroom.url })).newPage());
  });
  afterAll(() => Promise.all([browser.close(), greenroom.stop()]));

  test.each(ROUTES)("%s", async (route) => {
    const { page, errors } = isForMembers(route) ? member : stranger;
    const path = pathOf(route);
    expect(path).not.toContain("[");
    expect((await page.goto(path)).status()).toBe(200);
    await page.getByRole("heading").first().waitFor();
    await expect.poll(() => page.getByRole("status", { name: "Loading" }).count()).toBe(0);
    expect(await page.getByRole("heading", { name: /not found|could not be loaded/i }).count()).toBe(0);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(errors.splice(0)).toEqual([]);
  });
});
